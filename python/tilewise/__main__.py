"""The commands that the package installs."""

import signal
import sys

from ._native import run_command


def main() -> int:
    # Python's own handler would not run until the command had ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(["tilewise", *sys.argv[1:]])


def cluster() -> int:
    try:
        from .cluster._command import main
    except ModuleNotFoundError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    return main()


if __name__ == "__main__":
    sys.exit(main())
