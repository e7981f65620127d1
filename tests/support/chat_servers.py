"""Chat servers on the loopback address: a scripted one, and llama.cpp's with a small real model."""

import json
import socket
import subprocess
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import urllib3

SMALL_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
_LAYER_PARTS = {
    "input_layernorm": "attn_norm",
    "self_attn.q_proj": "attn_q",
    "self_attn.k_proj": "attn_k",
    "self_attn.v_proj": "attn_v",
    "self_attn.o_proj": "attn_output",
    "post_attention_layernorm": "ffn_norm",
    "mlp.gate_proj": "ffn_gate",
    "mlp.up_proj": "ffn_up",
    "mlp.down_proj": "ffn_down",
}


def says(content, finish_reason="stop"):
    return 200, {"choices": [{"message": {"content": content}, "finish_reason": finish_reason}]}


class _Scripted(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append({"path": self.path, "headers": self.headers, "body": body})
        replies = self.server.replies
        reply = replies.pop(0) if len(replies) > 1 else replies[0]
        if reply is None:
            self.server.closing.wait()
            return
        status, content, *headers = reply
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        for name, value in [("Content-Length", len(data)), *headers]:
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


@contextmanager
def scripted_server():
    """It gives its `replies` in turn and repeats the last. None is no reply at all."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Scripted) as server:
        server.replies, server.requests, server.closing = [], [], threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()


def _add_shape(writer, config):
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])


def _add_tokens(writer, tensors):
    import gguf

    tokeniser, kinds = tensors.read_json("tokenizer.json"), gguf.TokenType
    numbers = tokeniser["model"]["vocab"]
    tokens, special = (
        sorted(numbers, key=numbers.get),
        {t["content"] for t in tokeniser["added_tokens"]},
    )
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([kinds.CONTROL if t in special else kinds.NORMAL for t in tokens])
    gguf.SpecialVocab(tensors.folder, load_merges=True).add_to_gguf(writer)


def _add_weights(writer, tensors):
    names = {"embed_tokens": "token_embd", "norm": "output_norm"}
    for layer in range(tensors.config["num_hidden_layers"]):
        names |= {f"layers.{layer}.{a}": f"blk.{layer}.{b}" for a, b in _LAYER_PARTS.items()}
    head_size = tensors.config["hidden_size"] // tensors.config["num_attention_heads"]
    for name, theirs in names.items():
        weight = tensors[f"{name}.weight"]
        if theirs.endswith(("attn_q", "attn_k")):  # llama.cpp rotates neighbouring pairs
            halves = weight.reshape(-1, 2, head_size // 2, weight.shape[1])
            weight = halves.swapaxes(1, 2).reshape(weight.shape)
        writer.add_tensor(f"{theirs}.weight", weight)


def write_small_model(path):
    """The hub has the model only as safetensors, and llama.cpp reads GGUF."""
    import gguf
    import ml_dtypes  # noqa: F401  (it gives NumPy bfloat16)
    from huggingface_hub import snapshot_download

    from pretrained.tensors import Tensors

    files = ["config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"]
    tensors = Tensors(Path(snapshot_download(SMALL_MODEL, allow_patterns=files)))
    writer = gguf.GGUFWriter(path, "llama")
    _add_shape(writer, tensors.config)
    _add_tokens(writer, tensors)
    _add_weights(writer, tensors)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _is_healthy(url):
    try:
        return urllib3.request("GET", f"{url}/health", retries=False).status == 200
    except urllib3.exceptions.HTTPError:
        return False


@contextmanager
def llama_server(program, model, key):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    url = f"http://127.0.0.1:{port}"
    flags = f"--host 127.0.0.1 --port {port} --api-key {key} -t 1 -c 2048 -np 1 --no-warmup"
    with subprocess.Popen([program, "-m", model, *flags.split()], stderr=subprocess.DEVNULL) as run:
        try:
            while not _is_healthy(url):
                assert run.poll() is None, "llama-server stopped"
                time.sleep(0.2)
            yield url
        finally:
            run.kill()
