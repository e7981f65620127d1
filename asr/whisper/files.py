"""The files in a folder of converted weights."""

ENCODER, MEMORY, DECODER = "encoder.onnx", "memory.onnx", "decoder.onnx"
SILENCE, SHAPE = "silence.npy", "shape.json"
