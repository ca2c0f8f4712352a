// The searches of tilewise.h for C#. In Unity, put the shared library in Assets/Plugins.
using System;
using System.Runtime.InteropServices;

namespace Tilewise
{
    public enum Status { Searching, Optimal, Solved, Unsolvable, Failed }

    public sealed class Solver : SafeHandle
    {
        public Solver() : base(IntPtr.Zero, true) { SetHandle(Native.tilewise_solver_new()); }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle() { Native.tilewise_solver_free(handle); return true; }
    }

    /// <summary>A search that goes on only within Run. Cells go row by row, with 0 for the blank.</summary>
    public sealed class Search : SafeHandle
    {
        public Status Status { get; private set; }

        /// <summary>The best solution so far, as the blank goes: U, D, L and R.</summary>
        public string Moves { get; private set; }

        int length = -1;

        public Search(Solver solver, int width, int[] cells, double milliseconds) : base(IntPtr.Zero, true)
        {
            if (width <= 0 || cells.Length % width != 0) throw new ArgumentException("the rows are not whole");
            SetHandle(Native.tilewise_search_new(solver, width, cells.Length / width, cells, null, false, milliseconds, IntPtr.Zero));
            if (IsInvalid) throw new ArgumentException("this is no board");
        }

        public Status Run(double milliseconds)
        {
            var answer = Native.tilewise_search_run(this, milliseconds);
            // A frame that finds nothing new makes no garbage.
            if (answer.Length != length) Moves = Marshal.PtrToStringAnsi(answer.Moves);
            length = answer.Length;
            return Status = answer.Status;
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle() { Native.tilewise_search_free(handle); return true; }
    }

    static class Native
    {
#if UNITY_IOS && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "tilewise_c";
#endif

        [StructLayout(LayoutKind.Sequential)]
        public struct Answer
        {
            public Status Status;
            public int Length;
            public int LowerBound;
            public IntPtr Moves;
        }

        [DllImport(Library)] public static extern IntPtr tilewise_solver_new();
        [DllImport(Library)] public static extern void tilewise_solver_free(IntPtr solver);
        [DllImport(Library)]
        public static extern IntPtr tilewise_search_new(Solver solver, int width, int height, int[] start, int[] goal,
            [MarshalAs(UnmanagedType.I1)] bool multiTile, double milliseconds, IntPtr cancel);
        [DllImport(Library)] public static extern Answer tilewise_search_run(Search search, double milliseconds);
        [DllImport(Library)] public static extern void tilewise_search_free(IntPtr search);
    }
}
