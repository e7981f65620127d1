"""Open an ONNX graph for use by several workers, each on its own thread."""

from pathlib import Path

import onnxruntime


def open_graph(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    options.enable_mem_pattern = False  # it would keep a plan for every length of input
    return onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
