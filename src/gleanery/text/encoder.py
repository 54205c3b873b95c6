"""Sentence vectors, from the model that `gleanery semantic on` puts into a workspace."""

from __future__ import annotations

import json
import shutil
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import msgspec

from gleanery.errors import FormatError, NotFoundError, StorageError, UsageError, needs_extra

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from onnxruntime import InferenceSession
    from tokenizers import CompiledTokenizer

DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
FOLDER = "semantic"

_CARD, _GRAPH, _TOKENIZER = "model.json", "model.onnx", "tokenizer.json"
_WEIGHTS, _CONFIG, _POOLING = "model.safetensors", "config.json", "1_Pooling/config.json"
_MODULES, _LIMITS = "modules.json", "sentence_bert_config.json"
_MOST_TOKENS = 256
_MOST_CHARACTERS_A_TOKEN = 8
_BATCH_TOKENS = 256
"""Larger batches leave the processor's cache, and are slower."""
_REMEMBERED_WORDS = 10_000
_UNRELATED = (
    *("table", "Monday", "price", "music", "东西", "工作", "城市", "红色"),
    "The council will vote on the new budget next week.",
    "Heat the oil in a pan and add the chopped onions.",
    "The enzyme breaks down starch at body temperature.",
    "She scored twice in the second half of the final.",
    "这款手机的电池可以使用两天。",
    "公司今年的利润比去年下降了一成。",
    "唐代诗人常常描写边塞的风光。",
    "明天北方大部分地区有小到中雪。",
)


class Model(msgspec.Struct, frozen=True):
    """The sentence model of a workspace."""

    name: str
    digest: str
    """Vectors can be compared only if this is the same."""
    width: int
    tokens: int
    """The rest of a longer text is not read."""


class Encoder:
    """Turns texts into vectors of length 1, on one thread. It loads when first used."""

    def __init__(self, folder: Path, model: Model) -> None:
        self._folder = folder
        self.model = model
        self.meaning_of = lru_cache(maxsize=256)(lambda text: self.meanings([text])[0])
        self._words: dict[str, NDArray[np.float32]] = {}

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """Return a row for each text. A text's vector does not depend on the others."""
        import numpy as np

        rows = {text: row for row, text in enumerate(dict.fromkeys(texts))}
        tokens = list(map(self._tokens, rows))
        by_length = defaultdict(list)  # Texts of one length need no padding.
        for row, ids in enumerate(tokens):
            by_length[len(ids)].append(row)
        vectors = np.zeros((len(rows), self.model.width), np.float32)
        for length, alike in by_length.items():
            size = max(1, _BATCH_TOKENS // length)
            for batch in (alike[start : start + size] for start in range(0, len(alike), size)):
                inputs = {"ids": np.array([tokens[row] for row in batch], np.int64)}
                vectors[batch] = self._session.run(None, inputs)[0]
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors[[rows[text] for text in texts]]

    def meanings(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """Return vectors less what all texts share, so that unrelated ones have a cosine near 0.

        Models differ widely in that. An empty text gets zeros.
        """
        import numpy as np

        vectors = self.encode(texts) - self._centre
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9
        vectors[[not text for text in texts]] = 0
        return vectors

    def word_meanings(self, words: Sequence[str]) -> NDArray[np.float32]:
        """Do as `meanings` does, for short texts that are likely to be asked about again."""
        import numpy as np

        if len(known := self._words) > _REMEMBERED_WORDS:
            known = self._words = {}  # Another thread may be reading the old one.
        if new := [word for word in words if word not in known]:
            known.update(zip(new, self.meanings(new), strict=True))
        return np.array([known[word] for word in words])

    @cached_property
    def _centre(self) -> NDArray[np.float32]:
        centre: NDArray[np.float32] = self.encode(_UNRELATED).mean(axis=0)
        return centre

    def _tokens(self, text: str) -> list[int]:
        start = text[: self.model.tokens * _MOST_CHARACTERS_A_TOKEN]
        # Half a surrogate pair cannot be passed to the tokenizer.
        return self._tokenizer.encode(start.encode(errors="ignore").decode()).ids

    @cached_property
    def _tokenizer(self) -> CompiledTokenizer:
        with needs_extra("semantic"):
            from tokenizers import Tokenizer, Truncation

        try:
            tokenizer = Tokenizer.from_file(self._folder / _TOKENIZER)
            tokenizer.padding, tokenizer.truncation = None, Truncation(self.model.tokens)
            return tokenizer.compile()
        except (OSError, ValueError) as error:
            raise FormatError("semantic.damaged", folder=self._folder, cause=error) from error

    @cached_property
    def _session(self) -> InferenceSession:
        with needs_extra("semantic"):
            import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        try:
            return onnxruntime.InferenceSession(
                self._folder / _GRAPH, options, ["CPUExecutionProvider"]
            )
        except Exception as error:  # Its errors share no narrower base.
            raise FormatError("semantic.damaged", folder=self._folder, cause=error) from error


def encoder_of(workspace: Path) -> Encoder | None:
    """Return the encoder of a workspace, or None if meaning is switched off there."""
    folder = workspace / FOLDER
    try:
        return _encoder(folder, msgspec.json.decode((folder / _CARD).read_bytes(), type=Model))
    except FileNotFoundError:
        return None
    except (OSError, msgspec.DecodeError) as error:
        raise FormatError("semantic.damaged", folder=folder, cause=error) from error


_encoder = lru_cache(maxsize=2)(Encoder)


def install(workspace: Path, name: str | None = None) -> Model:
    """Put a model from a folder or the hub into a workspace, which then needs neither.

    Without a name, a model that is already there is kept if it works.
    """
    if name is None:
        with suppress(FormatError):
            if held := encoder_of(workspace):
                held.encode(["a trial"])
                return held.model
        name = DEFAULT_MODEL
    source = Path(name).expanduser()
    if not source.is_dir():
        source = _download(name)
    try:
        with TemporaryDirectory(prefix=f"{FOLDER}-", dir=workspace) as scratch:
            made = Path(scratch, FOLDER)
            made.mkdir()
            model = _convert(name, source, made)
            uninstall(workspace)
            made.rename(workspace / FOLDER)
    except OSError as error:
        raise StorageError("semantic.unwritable", folder=workspace / FOLDER, cause=error) from error
    return model


def uninstall(workspace: Path) -> None:
    """Delete a workspace's model, and all else in its folder."""
    folder = workspace / FOLDER
    _encoder.cache_clear()  # Windows cannot delete a file that is mapped.
    try:
        (folder / _CARD).unlink(missing_ok=True)
        if folder.exists():
            shutil.rmtree(folder)
    except OSError as error:
        raise StorageError("semantic.unwritable", folder=folder, cause=error) from error


def _download(name: str) -> Path:
    with needs_extra("semantic"):
        from huggingface_hub import snapshot_download

    files = [_WEIGHTS, _CONFIG, _POOLING, _MODULES, _LIMITS, _TOKENIZER]
    try:
        return Path(snapshot_download(name, allow_patterns=files))
    except Exception as error:  # Its HTTP client's errors are passed on as they are.
        cause = str(error).strip().partition("\n")[0]
        raise NotFoundError("semantic.no_model", name=name, cause=cause) from error


def _convert(name: str, source: Path, target: Path) -> Model:
    from xxhash import xxh3_64

    with needs_extra("semantic"):
        from safetensors import SafetensorError

        from gleanery.text.onnx_model import ARCHITECTURES, convert

    needed = (_WEIGHTS, _CONFIG, _POOLING, _MODULES, _TOKENIZER)
    if missing := [file for file in needed if not (source / file).is_file()]:
        raise UsageError("semantic.missing_files", name=name, files=missing)

    def read(file: str) -> Any:
        return json.loads((source / file).read_bytes()) if (source / file).is_file() else {}

    try:
        config, pooling = read(_CONFIG), read(_POOLING)
        modes = [key for key, on in pooling.items() if key.startswith("pooling_mode_") and on]
        steps = [module["type"].rpartition(".")[2] for module in read(_MODULES)]
        parts = config["model_type"], config["hidden_act"], config.get("position_embedding_type")
        known = {*ARCHITECTURES, "gelu", "absolute", None, "Transformer", "Pooling", "Normalize"}
        known |= {"pooling_mode_cls_token", "pooling_mode_mean_tokens"}
        if others := [part for part in chain(parts, steps, modes) if part not in known]:
            raise UsageError("semantic.unsupported", name=name, parts=others)
        convert(source / _WEIGHTS, config, "pooling_mode_cls_token" in modes, target / _GRAPH)
        longest = read(_LIMITS).get("max_seq_length") or config["max_position_embeddings"] - 2
    except UsageError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, SafetensorError) as error:
        raise FormatError("semantic.unreadable", name=name, cause=repr(error)) from error
    shutil.copyfile(source / _TOKENIZER, target / _TOKENIZER)
    digest = xxh3_64()
    for file in sorted(target.iterdir()):
        digest.update(file.read_bytes())
    model = Model(name, digest.hexdigest(), config["hidden_size"], min(longest, _MOST_TOKENS))
    try:
        Encoder(target, model).encode(["a trial"])
    except FormatError as error:
        raise FormatError("semantic.unreadable", name=name, cause=error.__cause__) from error
    (target / _CARD).write_bytes(msgspec.json.encode(model))
    return model
