"""Turns OpenAI's Whisper weights into a CTranslate2 int8 model, once and without torch."""

from __future__ import annotations

import json
import re
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock

from speechgrid.core.digests import digest
from speechgrid.core.errors import InputError, suggest
from speechgrid.core.models import ModelStore
from speechgrid.core.paths import bundled_yaml
from speechgrid.whisper.model import save_silence

VERSION = 2
_SOURCES = ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors")
_PRODUCTS = ("config.json", "model.bin", "silence.npy", "tokenizer.json", "vocabulary.json")
_RECEIPT = "checksums.json"

Weights = Mapping[str, np.ndarray]


def whisper_file(size: str, file: str, models: ModelStore) -> Path:
    """One of OpenAI's own files, at its pinned checksum."""
    model, pin = f"whisper-{size}", bundled_yaml("whisper.yaml")[size]
    return models.fetch(
        f"openai/{model}", file, local_name=f"{model}/{file}", sha256=pin["sha256"][file], revision=pin["revision"]
    )


def converted_whisper(name: str, models: ModelStore) -> Path:
    """The folder of the converted model, named after the checksums of its sources. A damaged one is made again."""
    size = re.sub(r"^(openai/)?whisper-", "", name)
    pins = bundled_yaml("whisper.yaml")
    if size not in pins:
        raise InputError(f"{name!r} is not a Whisper model. Choose from {', '.join(pins)}.{suggest(size, pins)}")
    sources = {file: whisper_file(size, file, models) for file in _SOURCES}
    key = digest(VERSION, [models.checksum(path) for path in sources.values()])
    folder = models.derived_dir / f"whisper-{size}-{key[:16]}"
    if not _is_intact(folder, models):
        with FileLock(f"{folder}.lock"):
            if not _is_intact(folder, models):
                _replace(folder, sources, models)
    return folder


def _checksums(folder: Path, models: ModelStore) -> dict[str, str]:
    return {file: models.checksum(folder / file) for file in _PRODUCTS}


def _is_intact(folder: Path, models: ModelStore) -> bool:
    try:
        return bool(json.loads((folder / _RECEIPT).read_bytes()) == _checksums(folder, models))
    except (OSError, ValueError):
        return False


def _replace(folder: Path, sources: Mapping[str, Path], models: ModelStore) -> None:
    partial = folder.with_name(f".{folder.name}.partial")
    shutil.rmtree(partial, ignore_errors=True)
    partial.mkdir()
    try:
        _read_spec(sources).save(str(partial))
        shutil.copyfile(sources["tokenizer.json"], partial / "tokenizer.json")
        save_silence(partial)
        (partial / _RECEIPT).write_text(json.dumps(_checksums(partial, models)))
        shutil.rmtree(folder, ignore_errors=True)
        partial.rename(folder)
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def _read_spec(sources: Mapping[str, Path]) -> Any:
    from safetensors.numpy import load_file

    config, generation, tokenizer = (json.loads(sources[file].read_bytes()) for file in _SOURCES[:3])
    weights = {name.removeprefix("model."): w for name, w in load_file(sources["model.safetensors"]).items()}
    return _build_spec(weights, config, generation, _vocabulary(tokenizer, config["vocab_size"]))


def _vocabulary(tokenizer: Mapping[str, Any], size: int) -> list[str]:
    ids = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    tokens = sorted(ids, key=ids.__getitem__)[:size]
    return tokens + [f"<|{step * 0.02:.2f}|>" for step in range(size - len(tokens))]


def _build_spec(weights: Weights, config: Mapping[str, Any], generation: Mapping[str, Any], tokens: list[str]) -> Any:
    from ctranslate2.specs import WhisperSpec

    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    _fill(spec.encoder.conv1, weights, "encoder.conv1")
    _fill(spec.encoder.conv2, weights, "encoder.conv2")
    _fill_stack(spec.encoder, weights, "encoder")
    _fill_stack(spec.decoder, weights, "decoder")
    # `align` scores text tokens only. The last of them is empty and unused, so it stands in for the end of the text.
    end = tokens.index("<|endoftext|>")
    embeddings = weights["decoder.embed_tokens.weight"].copy()
    embeddings[end - 1] = embeddings[end]
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = embeddings
    spec.register_vocabulary(tokens)
    spec.config.suppress_ids = [*generation["suppress_tokens"], end - 1]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(generation["lang_to_id"].values())
    # Scoring goes through `align`, whose word timings are unused: one head keeps them cheap.
    spec.config.alignment_heads = generation["alignment_heads"][:1]
    spec.validate()
    spec.optimize(quantization="int8")
    return spec


def _fill_stack(stack: Any, weights: Weights, side: str) -> None:
    stack.position_encodings.encodings = weights[f"{side}.embed_positions.weight"]
    _fill_norm(stack.layer_norm, weights, f"{side}.layer_norm")
    for number, layer in enumerate(stack.layer):
        name = f"{side}.layers.{number}"
        _fill_attention(layer.self_attention, weights, f"{name}.self_attn", ("qkv",))
        if side == "decoder":
            _fill_attention(layer.attention, weights, f"{name}.encoder_attn", ("q", "kv"))
        _fill(layer.ffn.linear_0, weights, f"{name}.fc1")
        _fill(layer.ffn.linear_1, weights, f"{name}.fc2")
        _fill_norm(layer.ffn.layer_norm, weights, f"{name}.final_layer_norm")


def _fill_attention(attention: Any, weights: Weights, name: str, fused: tuple[str, ...]) -> None:
    for linear, letters in zip(attention.linear[:-1], fused, strict=True):
        _fill(linear, weights, *(f"{name}.{letter}_proj" for letter in letters))
    _fill(attention.linear[-1], weights, f"{name}.out_proj")
    _fill_norm(attention.layer_norm, weights, f"{name}_layer_norm")


def _fill(layer: Any, weights: Weights, *names: str) -> None:
    """Stack the named layers into one. Whisper's key projections have no bias."""
    matrices = [weights[f"{name}.weight"] for name in names]
    layer.weight = np.concatenate(matrices)
    layer.bias = np.concatenate(
        [weights.get(f"{name}.bias", np.zeros(len(m), m.dtype)) for name, m in zip(names, matrices, strict=True)]
    )


def _fill_norm(norm: Any, weights: Weights, name: str) -> None:
    norm.gamma, norm.beta = weights[f"{name}.weight"], weights[f"{name}.bias"]
