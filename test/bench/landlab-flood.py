"""Runs the flood that flood.bench.js describes on standard input in Landlab, and prints what happened as JSON."""

import json
import sys
import time

import numpy as np
from landlab import RasterModelGrid
from landlab.components import OverlandFlow

job = json.load(sys.stdin)
rows, columns, cell_size = job["rows"], job["columns"], job["cellSize"]


def on_nodes(values):
    """Landlab's outermost nodes are its boundary, so the valley goes inside them."""
    return np.pad(np.reshape(values, (rows, columns)).astype(float), 1, mode="edge").ravel()


grid = RasterModelGrid((rows + 2, columns + 2), xy_spacing=cell_size)
grid.set_closed_boundaries_at_grid_edges(True, True, True, True)
grid.add_field("topographic__elevation", on_nodes(job["ground"]), at="node")
depth = grid.add_field("surface_water__depth", on_nodes(job["depth"]), at="node")
roughness = on_nodes(job["roughness"])
grid.add_field("mannings_n", grid.map_mean_of_link_nodes_to_link(roughness), at="link")
model = OverlandFlow(grid, mannings_n="mannings_n", **job["options"])
inlet, outlet = grid.nodes[1:-1, 1], grid.nodes[1:-1, -2]

peaks, seconds, steps = depth.copy(), 0, 0
# The steps are even, because a short one now and then makes the scheme ring.
step = job["stepSeconds"]
for inflow in np.array(job["inflows"]):
    for _ in range(job["stepsPerInflow"]):
        depth[inlet] += inflow * step / cell_size
        began = time.process_time()
        model.overland_flow(step)
        seconds += time.process_time() - began
        steps += 1
        held = np.maximum(depth[outlet], 0)
        normal_flow = held ** (5 / 3) * np.sqrt(job["slope"]) / roughness[outlet]
        depth[outlet] -= np.minimum(held, normal_flow * step / cell_size)
    peaks = np.maximum(peaks, depth)

result = {"peaks": np.nan_to_num(peaks[grid.core_nodes], nan=-1).tolist(), "nanoseconds": 1e9 * seconds / steps / (rows * columns)}
json.dump(result, sys.stdout)
