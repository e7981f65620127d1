"""The files in a folder of converted weights."""

ENCODER, MEMORY, DECODER = "encoder.onnx", "memory.onnx", "decoder.onnx"
OUTPUT, SHORT_OUTPUT, SHORTLIST = "output.onnx", "short_output.onnx", "shortlist.npy"
SILENCE, SHAPE, SPECIAL_TOKENS = "silence.npy", "shape.json", "config.json"
CTRANSLATE2_MODEL = "model.bin"
