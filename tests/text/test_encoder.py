import json
import math
import sys

import numpy as np
import pytest

from gleanery.errors import FormatError, MissingExtraError, UsageError
from gleanery.text.encoder import encoder_of

save_file = pytest.importorskip("safetensors.numpy").save_file

WORDS = ["[UNK]", "[CLS]", "cold", "truck", "steel", "pipe", "to", "town"]
WIDTH, HEADS, PLACES = 32, 4, 12
DENSE = {
    **{f"attention.self.{part}": (WIDTH, WIDTH) for part in ("query", "key", "value")},
    "attention.output.dense": (WIDTH, WIDTH),
    "intermediate.dense": (64, WIDTH),
    "output.dense": (WIDTH, 64),
}


def write_model(folder, kind="bert", pooling="mean_tokens", **config):
    """Write a tiny random model in the layout of sentence-transformers, and return its weights."""
    rows = {"word": len(WORDS), "position": PLACES, "token_type": 2}
    shapes = {f"embeddings.{name}_embeddings": (n, WIDTH) for name, n in rows.items()}
    shapes["embeddings.LayerNorm"] = (WIDTH,)
    for layer in ("encoder.layer.0", "encoder.layer.1"):
        shapes |= {f"{layer}.{name}": shape for name, shape in DENSE.items()}
        shapes |= {f"{layer}.{n}output.LayerNorm": (WIDTH,) for n in ("attention.", "")}
    normal = np.random.default_rng(1).normal
    weights = {f"{n}.weight": normal(len(s) == 1, 0.2, s) for n, s in shapes.items()}
    weights |= {f"{n}.bias": normal(0, 0.1, s[0]) for n, s in shapes.items()}
    sizes = {"hidden_size": WIDTH, "num_attention_heads": HEADS, "num_hidden_layers": 2}
    sizes |= {"max_position_embeddings": PLACES, "layer_norm_eps": 1e-12, "pad_token_id": 1}
    vocabulary = {word: n for n, word in enumerate(WORDS)}
    files = {
        "config.json": {"model_type": kind, "hidden_act": "gelu", **sizes, **config},
        "modules.json": [{"type": f"models.{name}"} for name in ("Transformer", "Pooling")],
        "1_Pooling/config.json": {f"pooling_mode_{pooling}": True},
        "tokenizer.json": {
            "version": "1.0",
            "added_tokens": [],
            "pre_tokenizer": {"type": "Whitespace"},
            "model": {"type": "WordLevel", "vocab": vocabulary, "unk_token": "[UNK]"},
        },
    }
    (folder / "1_Pooling").mkdir(parents=True)
    for name, content in files.items():
        (folder / name).write_text(json.dumps(content))
    save_file({n: w.astype(np.float32) for n, w in weights.items()}, folder / "model.safetensors")
    return weights


def by_the_paper(weights, text, first_place, pooling):
    def dense(x, name):
        return x @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def norm(x, name):
        x = (x - x.mean(1, keepdims=True)) / x.std(1, keepdims=True)
        return x * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    ids = [WORDS.index(word) for word in text.split()]
    x = weights["embeddings.word_embeddings.weight"][ids]
    x = x + weights["embeddings.position_embeddings.weight"][first_place:][: len(ids)]
    x = norm(x + weights["embeddings.token_type_embeddings.weight"][0], "embeddings")
    for layer in ("encoder.layer.0", "encoder.layer.1"):
        q, k, v = (
            dense(x, f"{layer}.attention.self.{part}").reshape(len(ids), HEADS, -1)
            for part in ("query", "key", "value")
        )
        shares = np.exp(np.einsum("ihd,jhd->hij", q, k) / math.sqrt(WIDTH / HEADS))
        mixed = np.einsum("hij,jhd->ihd", shares / shares.sum(2, keepdims=True), v)
        name = f"{layer}.attention.output"
        x = norm(x + dense(mixed.reshape(x.shape), f"{name}.dense"), name)
        wide = dense(x, f"{layer}.intermediate.dense")
        wide *= (1 + np.vectorize(math.erf)(wide / math.sqrt(2))) / 2
        x = norm(x + dense(wide, f"{layer}.output.dense"), f"{layer}.output")
    pooled = x[0] if pooling == "cls_token" else x.mean(0)
    return pooled / np.linalg.norm(pooled)


@pytest.mark.parametrize(
    ("kind", "first_place", "pooling"),
    [("bert", 0, "mean_tokens"), ("xlm-roberta", 2, "cls_token")],
)
def test_the_quantised_graph_computes_the_model(workspace, tmp_path, kind, first_place, pooling):
    weights = write_model(tmp_path / "model", kind, pooling)
    workspace.semantic_on(tmp_path / "model")
    texts = ["cold truck", "steel pipe to town", "steel pipe", "cold truck"]
    vectors = encoder_of(workspace.path).encode(texts)
    for text, vector in zip(texts, vectors, strict=True):
        assert vector @ by_the_paper(weights, text, first_place, pooling) > 0.998
        assert vector == pytest.approx(encoder_of(workspace.path).encode([text])[0], abs=1e-5)


def test_it_is_off_until_switched_on_and_off_deletes_it(workspace, tmp_path, cli):
    write_model(tmp_path / "model")
    assert workspace.semantic_model() is None
    cli("semantic", "on", "--model", "model")
    assert workspace.semantic_model().name == "model"
    cli("semantic", "off")
    assert workspace.semantic_model() is None
    assert not list(workspace.path.glob("semantic*"))


def test_a_model_that_cannot_be_used_leaves_the_one_in_use(workspace, tmp_path):
    for name in ("good", "cut", "bare"):
        write_model(tmp_path / name)
    write_model(tmp_path / "other", "mpnet")
    (tmp_path / "cut/model.safetensors").write_bytes(b"cut short")
    (tmp_path / "bare/tokenizer.json").unlink()
    model = workspace.semantic_on(tmp_path / "good")
    for name, error, cause in [
        ("other", UsageError, "mpnet"),
        ("bare", UsageError, "tokenizer.json"),
        ("cut", FormatError, "cannot be read"),
    ]:
        with pytest.raises(error, match=cause):
            workspace.semantic_on(tmp_path / name)
    assert workspace.semantic_model() == model


def test_a_missing_extra_is_named(workspace, monkeypatch):
    monkeypatch.setitem(sys.modules, "huggingface_hub", None)
    with pytest.raises(MissingExtraError, match="semantic"):
        workspace.semantic_on()


def test_the_default_model_reads_across_languages(workspace, meaning):
    texts = ["冷藏车", "refrigerated truck", "medieval poetry", "", "\ud800" + "长" * 100_000]
    vectors = encoder_of(workspace.path).encode(texts)
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2] + 0.2
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-4)
