import base64
import json

import pytest

import speechgrid
from speechgrid import InputError
from support.hub import loopback_hub
from support.recipes import rows_of, write_recipe

inspect_ai = pytest.importorskip("inspect_ai")


@pytest.fixture
def evaluate(built, tmp_path, monkeypatch):
    from inspect_ai.model import ModelOutput, ModelUsage

    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))

    def run(reply, task="multiple_choice", epochs=1, **task_args):
        def respond(messages, tools, *_):
            output = reply(messages[-1], tools) if tools else reply(messages[-1])
            output = ModelOutput.from_content("mockllm", output) if isinstance(output, str) else output
            # Without a count, the mock model downloads a tokenizer to make one.
            output.usage = ModelUsage()
            return output

        (log,) = inspect_ai.eval(
            f"speechgrid/{task}",
            epochs=epochs,
            task_args=task_args,
            model=inspect_ai.model.get_model("mockllm/model", custom_outputs=respond),
            log_dir=str(tmp_path / "logs"),
            display="none",
        )
        assert log.status == "success", log.error
        return log, {name: metric.value for name, metric in log.results.scores[0].metrics.items()}

    with loopback_hub(tmp_path) as hub:
        hub.publish("org/sample", built.path, tag="v1.0.0")
        yield run


def test_a_model_that_hears_every_recording_in_order_is_always_right(built, evaluate):
    rows = rows_of(built.path, "understanding")
    key = {tuple(row[name]["bytes"] for name in ("audio", "audio_1") if row[name]): row for row in rows}

    def reply(message):
        row = key[tuple(base64.b64decode(part.audio.split(",")[1]) for part in message.content[:-1])]
        assert message.text.startswith(f"{row['question']}\nA. {row['choices'][0]}\nB. ")
        return f"The answer is {row['answer']}."

    log, metrics = evaluate(reply, dataset="org/sample@v1.0.0")
    assert metrics["accuracy"] == 1
    assert {sample.id for sample in log.samples} == {row["id"] for row in rows}


def test_wrong_and_unreadable_replies(built, evaluate):
    _, metrics = evaluate(lambda message: "Hmm." if "faster" in message.text else "A", dataset=str(built.path))
    assert (metrics["task_pace"], metrics["task_style"]) == pytest.approx((0, 1 / 3))


def test_another_kind_of_config_is_refused(built, evaluate):
    with pytest.raises(InputError, match="understanding"):
        evaluate(str, dataset=str(built.path), config="clips")


def test_error_rates_are_pooled_as_score_pools_them(built, evaluate):
    heard = "The morning train"
    _, metrics = evaluate(lambda message: heard, "transcription", epochs=2, dataset=str(built.path))
    scores = speechgrid.score(built, {row["id"]: heard for row in rows_of(built.path, "transcription", media=False)})
    assert metrics == pytest.approx({name: scores.overall[name]["value"] for name in ("wer", "cer")} | {"unscored": 0})
    assert 0.5 < metrics["wer"] < 1


def test_a_conversation_is_heard_and_its_closed_answers_and_calls_are_scored(evaluate, tmp_path):
    from inspect_ai.model import ModelOutput

    parameters = {"type": "object", "properties": {"seconds": {"type": "integer"}}, "required": ["seconds"]}
    tools = json.dumps([{"name": "timer.set", "description": "Start a timer.", "parameters": parameters}])
    call = json.dumps([{"name": "timer.set", "arguments": {"seconds": 60}}])
    scripts = [
        {"id": "sum", "text": "What is twenty plus three?", "reply": "23"},
        {"id": "other", "text": "What is ten plus three?", "reply": "13"},
        {"id": "call", "text": "Set a timer for a minute.", "reply": call, "tools": tools},
        {"id": "open", "text": "Tell me something."},
    ]
    recipe = write_recipe(tmp_path / "talk", scripts, tasks=[{"config": "talk", "kind": "conversation"}])
    out = speechgrid.build(recipe, out=tmp_path / "out", jobs=1, progress=False, transcribe=False).path

    def reply(message, tools=()):
        assert [part.type for part in message.content] == ["audio"]
        return ModelOutput.for_tool_call("mockllm", tools[0].name, {"seconds": 60}) if tools else "Twenty-three."

    log, metrics = evaluate(reply, "conversation", dataset=str(out))
    assert metrics == pytest.approx({"accuracy": 2 / 3, "unscored": 1})
    found = {sample.metadata["script_id"]: sample.scores["marks"].value for sample in log.samples}
    assert found == {"sum": {"accuracy": 1}, "other": {"accuracy": 0}, "call": {"accuracy": 1}, "open": {}}


def test_a_reply_may_use_the_words_of_its_question_as_in_score(built, evaluate):
    _, metrics = evaluate(lambda message: "B is faster.", dataset=str(built.path))
    rows = rows_of(built.path, "understanding", media=False)
    scores = speechgrid.score(built, {row["id"]: "B is faster." for row in rows})
    assert metrics["task_pace"] == scores.by["task"]["pace"]["accuracy"]["value"] == 0.5
