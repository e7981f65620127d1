"""A graph whose weights go to disk one by one, so that converting never holds them all."""

from pathlib import Path

import numpy as np
from onnx import TensorProto, helper

from pretrained.graph import Graph
from pretrained.tensors import Tensors

SMALLEST_STORED_BYTES = 4096  # ONNX Runtime wants shapes and scalars in the graph itself
ALIGNMENT_BYTES = 64


class StreamedGraph(Graph):
    def __init__(self, tensors: Tensors, path: Path) -> None:
        super().__init__(tensors)
        self._path, self._weights = path, path.with_suffix(".weights")

    def finish(self, *outputs: str, kinds: tuple[type, ...] = ()) -> None:
        self.save(outputs, self._path, kinds)

    def _constant(self, values: np.ndarray) -> str:
        if values.nbytes < SMALLEST_STORED_BYTES:
            return super()._constant(values)
        with self._weights.open("ab") as file:
            file.write(bytes(-file.tell() % ALIGNMENT_BYTES))
            place = {"location": self._weights.name, "offset": file.tell(), "length": values.nbytes}
            file.write(np.ascontiguousarray(values).data)
        constant = TensorProto(
            name=f"constant{len(self._constants)}",
            dims=values.shape,
            data_type=helper.np_dtype_to_tensor_dtype(values.dtype),
            data_location=TensorProto.EXTERNAL,
        )
        for key, value in place.items():
            constant.external_data.add(key=key, value=str(value))
        self._constants.append(constant)
        return constant.name
