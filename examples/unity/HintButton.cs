// Finds a hint in 2 ms a frame, and never holds a frame up.
using Tilewise;
using UnityEngine;

public class HintButton : MonoBehaviour
{
    Solver solver;
    Search search;

    void Awake() { solver = new Solver(); }

    public void Ask(int width, int[] cells)
    {
        search?.Dispose();
        search = new Search(solver, width, cells, 250);
    }

    void Update()
    {
        if (search == null || search.Run(2) == Status.Searching) return;
        Debug.Log(string.IsNullOrEmpty(search.Moves) ? $"No move: {search.Status}" : $"The blank goes {search.Moves[0]}");
        search.Dispose();
        search = null;
    }

    void OnDestroy()
    {
        search?.Dispose();
        solver.Dispose();
    }
}
