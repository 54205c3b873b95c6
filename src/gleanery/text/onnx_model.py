"""Turning a sentence-transformers model into an ONNX graph with 8-bit weights, without PyTorch.

Few models are published as ONNX, and fewer quantised, but all have safetensors.
"""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnx  # This also teaches numpy bfloat16, in which some weights are published.
from numpy.typing import NDArray
from safetensors.numpy import load_file

ARCHITECTURES = ("bert", "roberta", "xlm-roberta")

_HEADER = '<ir_version: 9, opset_import: ["": 17, "com.microsoft": 1]>'
_ZERO = 128
"""Bytes are unsigned, as products of signed ones overflow on processors without VNNI."""


def convert(weights: Path, config: Mapping[str, Any], pools_first: bool, target: Path) -> None:
    """Write a graph from `ids`, a batch of texts of equal length, to their `vectors`."""
    graph = _Graph(load_file(weights), config)
    state = graph.embeddings()
    *lower, last = (f"encoder.layer.{n}" for n in range(config["num_hidden_layers"]))
    for name in lower:
        state = graph.layer(state, state, name)
    # The last layer need work out only the tokens that are pooled.
    wanted = state
    if pools_first:
        wanted = graph.node("Gather<axis=1>", state, graph.constant([0], np.int64))
    pooled = graph.node("ReduceMean<axes=[1], keepdims=0>", graph.layer(wanted, state, last))
    model = onnx.parser.parse_model(
        f"{_HEADER} encoder (int64[texts, tokens] ids) => (float[texts, width] vectors)"
        f" {{ {' '.join(graph.nodes)} vectors = Identity({pooled}) }}"
    )
    model.graph.initializer.extend(graph.constants)
    # Weights in a file of their own are mapped into memory, so unused words are never read.
    onnx.save(model, target, save_as_external_data=True, location=f"{target.name}.data")


class _Graph:
    def __init__(self, weights: Mapping[str, NDArray[Any]], config: Mapping[str, Any]) -> None:
        self._weights = {
            name.removeprefix("bert.").removeprefix("roberta."): values
            for name, values in weights.items()
        }
        self._config = config
        self.nodes: list[str] = []
        self.constants: list[onnx.TensorProto] = []
        self._zero = self.constant(_ZERO, np.uint8)
        self._step, self._least = self.constant(1 / 127), self.constant(1e-12)

    def node(self, operator: str, *inputs: str) -> str:
        name = f"n{len(self.nodes)}"
        self.nodes.append(f"{name} = {operator}({', '.join(inputs)})")
        return name

    def constant(self, values: object, kind: type = np.float32) -> str:
        name = f"c{len(self.constants)}"
        self.constants.append(onnx.numpy_helper.from_array(np.asarray(values, kind), name))
        return name

    def embeddings(self) -> str:
        node, constant = self.node, self.constant
        table, scales = _quantised(self._floats("embeddings.word_embeddings.weight"))
        words = node("Cast<to=1>", node("Gather", constant(table, np.uint8), "ids"))
        words = node("Sub", words, constant(_ZERO))
        words = node("Mul", words, node("Gather", constant(scales[:, None]), "ids"))
        # RoBERTa counts positions from after its padding token.
        first = 0 if self._config["model_type"] == "bert" else self._config["pad_token_id"] + 1
        places = self._floats("embeddings.position_embeddings.weight")[first:]
        places = places + self._floats("embeddings.token_type_embeddings.weight")[0]
        length = node("Shape<start=1>", "ids")
        used = node("Slice", constant(places), constant([0], np.int64), length)
        return self._normalised(words, used, "embeddings")

    def layer(self, state: str, context: str, name: str) -> str:
        attended = self.node(
            f"com.microsoft.MultiHeadAttention<num_heads={self._config['num_attention_heads']}>",
            self._dense(state, f"{name}.attention.self.query"),
            self._dense(context, f"{name}.attention.self.key"),
            self._dense(context, f"{name}.attention.self.value"),
        )
        mixed = self._dense(attended, f"{name}.attention.output.dense")
        state = self._normalised(mixed, state, f"{name}.attention.output")
        wide = self._dense(state, f"{name}.intermediate.dense")
        output = self._dense(self.node("com.microsoft.Gelu", wide), f"{name}.output.dense")
        return self._normalised(output, state, f"{name}.output")

    def _dense(self, state: str, name: str) -> str:
        """Each token is quantised by its own scale, so a vector does not depend on its batch."""
        node, constant = self.node, self.constant
        largest = node("Max", node("ReduceMax<axes=[-1]>", node("Abs", state)), self._least)
        rounded = node("QuantizeLinear", node("Div", state, largest), self._step, self._zero)
        table, scales = _quantised(self._floats(f"{name}.weight"))
        factors = rounded, constant(table.T, np.uint8), self._step, constant(scales)
        product = node("com.microsoft.MatMulIntegerToFloat", *factors, self._zero, self._zero)
        return node("Add", node("Mul", product, largest), constant(self._floats(f"{name}.bias")))

    def _normalised(self, state: str, residual: str, name: str) -> str:
        scale, bias = (self._floats(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        return self.node(
            f"LayerNormalization<epsilon={self._config['layer_norm_eps']:e}>",
            self.node("Add", state, residual),
            self.constant(scale),
            self.constant(bias),
        )

    def _floats(self, name: str) -> NDArray[np.float32]:
        return self._weights[name].astype(np.float32)


def _quantised(rows: NDArray[np.float32]) -> tuple[NDArray[np.uint8], NDArray[np.float32]]:
    """Return each row as bytes, and its scale. `rows` is overwritten, as it may be 400 MB."""
    scales = np.maximum(np.maximum(rows.max(axis=1), -rows.min(axis=1)), 1e-12) / 127
    rows /= scales[:, None]
    rows += _ZERO + 0.5
    return rows.astype(np.uint8), scales
