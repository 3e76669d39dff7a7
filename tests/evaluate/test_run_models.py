"""What each kind of model is sent, and how its replies are read. The chat server is a stand-in on loopback."""

import base64
import io
import json
import socket
import threading

import numpy as np
import pytest
from PIL import Image

import speechgrid
from speechgrid import ServiceError
from speechgrid.core.audio import Audio
from speechgrid.evaluate.choices import choice_prompt
from speechgrid.evaluate.systems.chat_format import ChatReply
from speechgrid.evaluate.systems.reading_aloud import sayable_sentences
from speechgrid.evaluate.systems.system import Query
from speechgrid.evaluate.tools import offered_tools
from speechgrid.whisper.transcriber import Transcriber
from support.chat_server import PCM_RATE_HZ, Failure, Reply, audio_of, chat_server, parts_of, text_of
from support.cli import run
from support.recipes import rows_of, write_recipe
from support.runs import lines_of, run_model

PARAMETERS = {"type": "dict", "properties": {"seconds": {"type": "int"}}, "required": ["seconds"]}
TOOLS = json.dumps([{"name": "timer.set", "description": "Start one.", "parameters": PARAMETERS}])
CALL = json.dumps([{"name": "timer.set", "arguments": {"seconds": 60}}])
SCRIPTS = [
    {"id": "first", "text": "My puppy is called Biscuit.", "reply": "How lovely."},
    {"id": "recall", "text": "What is her name?", "follows": "first", "reply": "Biscuit", "system_prompt": "Be kind."},
    {"id": "passage", "text": "The train leaves from platform six."},
    {"id": "listen", "text": "Where should I wait?", "context": "passage", "reply": "Platform six"},
    {"id": "tune", "text": "Which way does it move?", "tune": "melody notes=C4,E4,G4", "fact": "direction"},
    {
        "id": "chart",
        "text": "Which day was best?",
        "picture": "bars labels=Monday,Friday values=5,3",
        "fact": "largest",
    },
    {"id": "call", "text": "Wake me in a minute.", "reply": CALL, "tools": TOOLS, "rubric": "It waits sixty."},
]
TONE = Audio(0.3 * np.sin(np.arange(PCM_RATE_HZ // 2) * 0.05), PCM_RATE_HZ).quantised()


@pytest.fixture(scope="module")
def talk(tmp_path_factory):
    """Each script has a config of its own name. `typed` has a typed twin."""
    folder = tmp_path_factory.mktemp("talk")
    asked = ("recall", "listen", "tune", "chart", "call")
    tasks = [{"config": name, "kind": "conversation", "where": {"task": name}} for name in asked]
    tasks.append({"config": "typed", "kind": "conversation", "where": {"task": "chart"}, "typed_twin": True})
    recipe = write_recipe(folder, [script | {"task": script["id"]} for script in SCRIPTS], tasks=tasks)
    return speechgrid.build(recipe, out=folder / "out", jobs=1, progress=False, transcribe=False)


@pytest.fixture
def server():
    with chat_server(lambda body: "A") as server:
        yield server


def is_stored(audio, cell):
    stored = Audio.decode(cell["bytes"])
    return audio.rate_hz == stored.rate_hz and np.array_equal(audio.samples, stored.samples)


def only_row(built, config, result):
    (line,) = lines_of(result)
    return next(row for row in rows_of(built.path, config) if row["id"] == line["id"])


def turns_of(body):
    """Each message's role, with its text or the types of its parts."""
    messages = ((message["role"], message["content"]) for message in body["messages"])
    return [(role, parts if isinstance(parts, str) else [part["type"] for part in parts]) for role, parts in messages]


@pytest.mark.parametrize("config", ["clips", "transcription", "understanding", "conversation", "pairwise"])
def test_a_server_gets_the_stored_audio_and_the_question_and_nothing_else(built, server, tmp_path, config):
    row = only_row(built, config, run_model(built, tmp_path, "openai/org/m", config=config, limit=1))

    (body,) = server.requests
    assert body.keys() == {"model", "messages", "stream"} and body["model"] == "org/m"
    cells = [row[name] for name in ("audio", "audio_1") if row.get(name)]
    assert all(is_stored(audio, cell) for audio, cell in zip(audio_of(body), cells, strict=True))
    if config == "understanding":
        assert text_of(body) == choice_prompt(row)
    else:
        is_transcribed = config in ("clips", "transcription")
        assert text_of(body) == ("Write down exactly what is said, and nothing else." if is_transcribed else "")


@pytest.mark.parametrize(
    ("config", "own"),
    [
        ("clips", set()),
        ("transcription", set()),
        ("understanding", {"question", "choices", "audio_1"}),
        ("conversation", {"system_prompt", "turns", "metadata"}),
        ("pairwise", set()),
    ],
)
def test_a_function_gets_the_loaded_row_less_its_answers(built, tmp_path, config, own):
    given = []
    result = run_model(built, tmp_path, lambda row: given.append(row) or "A", config=config, limit=1)

    (shown,), row = given, only_row(built, config, result)
    assert shown.keys() == {"id", "task", "clip_id", "group_id", "script_id", "language", "audio", *own}
    assert is_stored(Audio(shown["audio"]["array"], shown["audio"]["sampling_rate"]), row["audio"])
    if config == "conversation":
        assert (shown["turns"], shown["metadata"]) == (
            [{"role": "user", "text": None, "clip_id": row["clip_id"]}],
            "{}",
        )


@pytest.mark.parametrize("kind", ["chat", "function", "cascade"])
def test_no_spoken_word_or_answer_is_passed_on_as_text(talk, server, tmp_path, monkeypatch, kind):
    # The cascade may pass on only what it heard, so here it hears nothing.
    monkeypatch.setattr(Transcriber, "transcribe", lambda *args: "")
    server.respond, given = lambda body: "", []
    model = {"chat": "openai/m", "cascade": "cascade/m", "function": lambda row: given.append(row) or ""}[kind]

    result = run_model(talk, tmp_path, model, config=["recall", "listen", "tune", "chart", "call"])

    sent = repr(given or [(turns_of(body), text_of(body), body.get("tools")) for body in server.requests])
    assert result.replies == 5 and all(words in sent for words in ("How lovely.", "Be kind.", "Start one."))
    secrets = [*(script["text"] for script in SCRIPTS), "Biscuit", "latform", "C4", "Monday", "sixty", "arguments"]
    assert [secret for secret in secrets if secret in sent] == []


def test_earlier_turns_are_sent_in_order_as_audio(talk, server, tmp_path):
    row = only_row(talk, "recall", run_model(talk, tmp_path, "openai/m", config="recall"))
    (body,) = server.requests
    spoken = ("user", ["input_audio"])
    assert turns_of(body) == [("system", "Be kind."), spoken, ("assistant", "How lovely."), spoken]
    assert all(map(is_stored, audio_of(body), (row["audio_1"], row["audio"])))


def test_a_context_comes_before_the_question(talk, server, tmp_path):
    row = only_row(talk, "listen", run_model(talk, tmp_path, "openai/m", config="listen"))
    context, question = audio_of(*server.requests)
    assert is_stored(context, row["context_audio"]) and is_stored(question, row["audio"])


def test_a_picture_goes_with_a_spoken_or_a_typed_question(talk, server, tmp_path):
    run_model(talk, tmp_path / "chat", "openai/m", config="typed")
    stored = rows_of(talk.path, "typed")[0]["image_0"]["bytes"]

    found = {text_of(body): turns_of(body) for body in server.requests}
    assert found == {
        "": [("user", ["input_audio", "image_url"])],
        "Which day was best?": [("user", ["text", "image_url"])],
    }
    assert parts_of(server.requests[0], "image_url") == [
        {"url": f"data:image/png;base64,{base64.b64encode(stored).decode()}"}
    ]
    result = run_model(talk, tmp_path / "function", lambda row: str(row["image_0"].size), config="typed")
    assert {line["prediction"] for line in lines_of(result)} == {str(Image.open(io.BytesIO(stored)).size)}


@pytest.mark.parametrize("stream", [True, False])
def test_tools_are_offered_as_the_api_takes_them_and_calls_get_their_names_back(talk, server, tmp_path, stream):
    server.respond = lambda body: Reply(calls=[("timer_set", {"seconds": 60})]) if "tools" in body else "Monday"
    fields = {"stream": stream, "tool_choice": "auto"}

    result = run_model(talk, tmp_path, "openai/m", config=["call", "chart"], fields=fields)

    with_tools, without = server.requests
    parameters = PARAMETERS | {"type": "object", "properties": {"seconds": {"type": "integer"}}}
    function = {"name": "timer_set", "description": "Start one.", "parameters": parameters}
    assert (with_tools["tools"], with_tools["tool_choice"]) == ([{"type": "function", "function": function}], "auto")
    assert "tool_choice" not in without
    assert [line["prediction"] for line in lines_of(result)] == [CALL, "Monday"]
    assert speechgrid.score(talk, result, progress=False).overall["accuracy"]["value"] == 1


def test_tool_names_that_would_clash_stay_apart():
    tools, names = offered_tools({"functions": [{"name": "a.b"}, {"name": "a_b"}]})
    assert [names[tool["name"]] for tool in tools] == ["a.b", "a_b"] and names["a_b"] == "a_b"
    with pytest.raises(speechgrid.InputError, match="`tools` is not a JSON list"):
        offered_tools({"tools": "a timer"})


@pytest.mark.parametrize(("stream", "form"), [(True, "pcm16"), (False, "wav")])
def test_speech_is_asked_for_only_in_conversation_and_saved_as_sent(built, server, tmp_path, stream, form):
    server.respond = lambda body: Reply("Hello there.", audio=TONE) if "audio" in body else "A"
    options = ["--config", "understanding", "--config", "conversation", "--limit", 1, "--speak", "--voice", "sage"]

    run(
        "run", built.path, "--model", "openai/m", "--out", tmp_path, *options, "--field", f"stream={json.dumps(stream)}"
    )

    written, spoken = server.requests
    assert "modalities" not in written
    assert (spoken["modalities"], spoken["audio"]) == (["text", "audio"], {"voice": "sage", "format": form})
    line = lines_of(tmp_path)[1]
    assert line["prediction"] == "Hello there." and is_stored(TONE, {"bytes": (tmp_path / line["audio"]).read_bytes()})


def test_speech_may_be_streamed_as_a_wav_file_a_chunk_and_is_timed_from_the_first():
    reply, wav = ChatReply(), base64.b64encode(TONE.encode("wav")).decode()
    for elapsed_s, (modality, content) in enumerate([("text", ""), ("text", "Hi."), ("audio", wav), ("audio", wav)]):
        reply.add({"modality": modality, "choices": [{"delta": {"content": content}}]}, elapsed_s)

    response = reply.response(Query({}, []), 0)

    assert (response.text, reply.first_text_s, response.first_response_s) == ("Hi.", 1, 2)
    assert np.array_equal(response.audio.samples, np.tile(TONE.samples, 2))


def test_calls_with_no_index_stay_apart_and_broken_arguments_stay_as_written():
    reply = ChatReply()
    for function in ({"name": "a", "arguments": '{"n":'}, {"arguments": "1}"}, {"name": "b", "arguments": "{oops"}):
        reply.add({"choices": [{"delta": {"tool_calls": [{"function": function}]}}]}, 0)
    calls = json.loads(reply.response(Query({}, []), 0).text)
    assert calls == [{"name": "a", "arguments": {"n": 1}}, {"name": "b", "arguments": "{oops"}]


def test_the_first_request_goes_alone_and_the_rest_side_by_side(built, server, tmp_path):
    together, saved = threading.Barrier(4, timeout=30), []

    def respond(body):
        if len(server.requests) > 1:
            saved.append(len(lines_of(tmp_path)))
            together.wait()
        return "A"

    server.respond = respond
    result = run_model(built, tmp_path, "openai/m", config="understanding", limit=5)

    assert result.replies == 5 and saved == [1] * 4
    assert [line.get("first_request") for line in lines_of(result)] == [True, None, None, None, None]


def test_the_first_response_of_a_spoken_reply_is_its_first_audio(built, server, tmp_path):
    """Only lower bounds, which a busy machine cannot break."""
    server.respond = lambda body: Reply("Hello there.", audio=TONE, wait_s=0.05, audio_wait_s=0.1)
    (line,) = lines_of(run_model(built, tmp_path, "openai/m", config="conversation", limit=1, speak=True))
    assert 0.15 <= line["first_response_s"] < line["total_s"]


def test_score_keeps_the_first_request_out_of_the_latency(built, server, tmp_path):
    result = run_model(built, tmp_path, "openai/m", config="understanding", limit=2)
    first, second = lines_of(result)
    overall = speechgrid.score(built, result, progress=False).overall
    found = [overall[name]["value"] for name in ("first_request_s", "latency_s", "total_s")]
    assert found == pytest.approx([first["first_response_s"], second["first_response_s"], second["total_s"]], abs=1e-4)


def test_replies_that_were_retried_or_cut_short_are_reported(built, server, tmp_path):
    replies = iter([Failure(429, retry=True), "A", Reply("The answer", finish_reason="length")])
    server.respond = lambda body: next(replies)

    result = run_model(built, tmp_path, "openai/m", config="understanding", limit=2)

    retried, cut = lines_of(result)
    assert retried["retries"] == 1 and "total_s" not in retried and cut["cut_short"]
    assert "sent again" in result.warnings[0] and "cut short" in result.warnings[1]


@pytest.mark.parametrize(
    ("reply", "error"),
    [(Failure(400, "Too long."), "answered 400: Too long."), (Reply("Half a reply", broken=True), "broke off")],
)
def test_a_fault_in_one_request_fails_only_that_row(built, server, tmp_path, reply, error):
    server.respond = lambda body: reply if len(server.requests) == 2 else "A"
    options = {"config": "understanding", "limit": 3, "jobs": 1}

    (message,) = run_model(built, tmp_path, "openai/m", **options).failed.values()

    assert error in message
    assert not run_model(built, tmp_path, "openai/m", **options).failed and len(server.requests) == 4


@pytest.mark.parametrize(
    ("failure", "error"),
    [
        (Failure(401), "Check OPENAI_API_KEY"),
        (Failure(404, "No such model."), "has the model 'm'"),
        (Failure(429, "Out of credit.", "insufficient_quota"), "Out of credit"),
    ],
)
def test_a_fault_that_every_row_would_meet_stops_the_run_and_keeps_its_replies(built, server, tmp_path, failure, error):
    server.respond = lambda body: failure if len(server.requests) > 1 else "A"
    with pytest.raises(ServiceError, match=error):
        run_model(built, tmp_path, "openai/m", config="understanding", jobs=2)
    assert len(server.requests) == 3 and len(lines_of(tmp_path)) == 1


def test_a_server_that_is_down_is_named(built, server, tmp_path, monkeypatch):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unheard.getsockname()[1]}"
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://{address}")
        with pytest.raises(ServiceError, match=f"{address} could not be reached"):
            run_model(built, tmp_path, "openai/m")


def test_the_key_is_never_saved(built, tmp_path):
    key = "sk-made-up-0123456789"
    with chat_server(lambda body: Failure(400, f"Bad request from {key[:14]}***."), key=key):
        result = run_model(built, tmp_path, "openai/m", config="understanding", limit=1)
    assert "Bad request from [key]" in lines_of(result)[0]["error"]
    assert not any(key[:10] in path.read_text() for path in tmp_path.iterdir())


def test_the_cascade_hears_each_turn_and_speaks_the_reply(talk, server, models, tmp_path):
    server.respond = lambda body: "<think>Easy.</think>She is a **good** dog. 🐶"

    (line,) = lines_of(run_model(talk, tmp_path, "cascade/m", config="recall"))

    (body,) = server.requests
    assert [role for role, _ in turns_of(body)] == ["system", "user", "assistant", "user"] and not audio_of(body)
    assert "puppy" in body["messages"][1]["content"] and "her name" in body["messages"][3]["content"]
    heard = Transcriber(models).transcribe(Audio.decode((tmp_path / line["audio"]).read_bytes()), "en")
    assert heard.lower().strip(".!") == "she is a good dog"
    assert line["prediction"] == server.respond(body) and line["first_response_s"] < line["total_s"]


def test_the_cascade_is_told_what_it_cannot_perceive_and_speaks_no_call(talk, server, tmp_path, monkeypatch):
    monkeypatch.setattr(Transcriber, "transcribe", lambda *args: "Words.")
    server.respond = lambda body: Reply(calls=[("timer_set", {"seconds": 60})]) if "tools" in body else ""

    result = run_model(talk, tmp_path, "cascade/m", config=["listen", "tune", "chart", "call"])

    assert list(map(text_of, server.requests)) == [
        "Recording 1: Words.\n\nRecording 2: Words.",
        "[A sound with no words.]\n\nRecording 1: Words.",
        "Recording 1: Words.\n\n[A picture that you cannot see.]",
        "Words.",
    ]
    assert lines_of(result)[-1]["prediction"] == CALL and not result.spoken


@pytest.mark.parametrize("config", ["clips", "transcription", "understanding", "pairwise"])
def test_the_cascade_has_only_whisper_for_the_words(built, server, tmp_path, monkeypatch, config):
    monkeypatch.setattr(Transcriber, "transcribe", lambda *args: "Words.")
    server.respond = lambda body: ""

    result = run_model(built, tmp_path, "cascade/m", config=config, limit=1)

    row, sent = only_row(built, config, result), list(map(text_of, server.requests))
    if config == "understanding":
        recordings = [f"Recording {n}: Words." for n in range(1, 3 if row["audio_1"] else 2)]
        assert sent == ["\n\n".join([*recordings, choice_prompt(row)])]
    elif config == "pairwise":
        assert sent == ["Words."]
    else:
        assert (sent, lines_of(result)[0]["prediction"]) == ([], "Words.")


def test_the_cascade_says_no_code_address_or_other_script():
    reply = "# Steps\nRun this:\n```python\nprint(1)\n```\nSee https://example.org today. 你好"
    assert list(sayable_sentences(reply, "en")) == ["Steps", "Run this:", "See today."]
