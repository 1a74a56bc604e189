"""The language-model seat, against a mock server on loopback."""

import json
import re
import threading
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

import openai
import pytest
from support import motive, python_seat

from motive import prompt
from motive.llm import LanguageModelSeat
from motive.seat import Reply, Seat
from motive.server import Server

HANG = 0


class Mock(ThreadingHTTPServer):
    """Answers from `script`, each a text or an HTTP status, and then takes the first action."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.script: list[str | int] = []
        self.requests: list[Any] = []
        self.closing = threading.Event()

    def seat(self, **options: Any) -> LanguageModelSeat:
        return LanguageModelSeat(openai.OpenAI(base_url=self.url, api_key="k"), "mock", **options)


class Handler(BaseHTTPRequestHandler):
    server: Mock

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        first = re.findall(r"^- (\S+):", request["messages"][-1]["content"], re.MULTILINE)[0]
        script = self.server.script
        answer = script.pop(0) if script else json.dumps({"action": first, "reason": "a hunch"})
        if answer == HANG:
            self.server.closing.wait()
            return
        choice = {"message": {"role": "assistant", "content": answer}}
        body = json.dumps({"choices": [choice], "usage": {"total_tokens": 100}}).encode()
        if isinstance(answer, int):
            body = json.dumps({"error": {"message": "the prompt is too long"}}).encode()
        self.send_response(answer if isinstance(answer, int) else 200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Retry-After", "0.01")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: Any) -> None:
        pass


@pytest.fixture
def mock(monkeypatch: pytest.MonkeyPatch) -> Iterator[Mock]:
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    with Mock() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()


@pytest.fixture
def seat() -> Seat:
    server = Server("classic", crewmates=1, impostors=0)
    server.start(1)
    assert server.asked
    server.asked.latest["timeout"] = 60
    return server.asked


def llm_flag(mock: Mock, *options: str) -> str:
    return python_seat("-m", "motive.llm", "--base-url", mock.url, "--model", "mock", *options)


def test_a_model_plays_a_meeting_and_its_reasons_are_recorded(mock: Mock, tmp_path: Any) -> None:
    mock.script = ['{"action": "button"}', '{"action": "say(was_in(helm, 1))"}', "No idea."]
    recording = tmp_path / "game.ron"
    game = ["--players=4", "--set=button_cooldown=0", "--set=tick_limit=3", f"--record={recording}"]
    run = motive("sim", "inquest", llm_flag(mock), "--crew=mine:1,cast", "--transcript", *game)
    assert run.returncode == 0, run.stderr
    assert "I was in Helm at tick 1. [lie]" in run.stdout
    assert "1 fallbacks (no legal action in the answer: 1)" in run.stderr
    assert 'reason: "a hunch"' in recording.read_text().replace("Some(", "")
    assert "You pressed the emergency button" in mock.requests[1]["messages"][-1]["content"]
    assert any(", line 1: " in request["messages"][-1]["content"] for request in mock.requests)


def test_no_request_follows_a_fallback(mock: Mock, seat: Seat) -> None:
    mock.script = [HANG]
    model, before = mock.seat(), set(threading.enumerate())
    seat.latest["timeout"] = 1
    assert model(seat).action == "wait"
    for thread in set(threading.enumerate()) - before:
        if "lambda" in thread.name:
            thread.join()
    assert len(mock.requests) == 1
    assert model.tokens > 0


def test_a_fallback_has_the_servers_explanation(mock: Mock, seat: Seat) -> None:
    mock.script = [400]
    assert "HTTP status 400 (the prompt is too long)" in str(mock.seat()(seat).reason)


def test_a_rate_limit_and_a_server_error_are_retried(mock: Mock, seat: Seat) -> None:
    mock.script = [429, 503]
    assert mock.seat()(seat) == Reply("look", "a hunch")
    assert len(mock.requests) == 3


def test_each_kind_of_failure_is_a_counted_fallback(mock: Mock, seat: Seat) -> None:
    mock.script = [400, 500, 500, 500, '{"action": "kill"}', HANG]
    model = mock.seat()
    replies = [model(seat) for _ in range(3)]
    seat.latest["timeout"] = 0.2
    assert {reply.action for reply in [*replies, model(seat)]} == {"wait"}
    causes = ["HTTP status 400", "HTTP status 500", "no legal action in the answer"]
    assert [model.fallbacks[cause] for cause in causes] == [1, 1, 1]
    assert model.fallbacks.total() == 4


def test_a_spent_budget_stops_the_requests(mock: Mock, seat: Seat) -> None:
    by_tokens, by_time = mock.seat(token_budget=200), mock.seat(time_budget=0)
    assert [by_tokens(seat).action for _ in range(3)] == ["look", "look", "wait"]
    assert by_time(seat).action == "wait"
    assert by_tokens.fallbacks == {"the token budget is spent": 1}
    assert by_time.fallbacks == {"the time budget is spent": 1}
    assert len(mock.requests) == 2


def test_a_schema_lists_the_legal_actions(mock: Mock, seat: Seat) -> None:
    mock.seat(json_schema=True)(seat)
    schema = mock.requests[0]["response_format"]["json_schema"]["schema"]
    assert schema["properties"]["action"]["enum"] == ["look", "move", "wait"]


def test_a_refused_key_stops_the_run(mock: Mock) -> None:
    mock.script = [401]
    run = motive("sim", llm_flag(mock), "--crew=mine")
    assert run.returncode == 1
    assert "refused the request" in run.stderr


def test_there_is_no_default_host(mock: Mock, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("OPENAI_BASE_URL", mock.url)
    run = motive("sim", python_seat("-m", "motive.llm", "--model", "mock"), "--crew=mine")
    assert "required: --base-url" in run.stderr
    assert not mock.requests


@pytest.mark.parametrize(
    ("answer", "reply"),
    [
        ('Sure!\n```json\n{"action": "Move", "reason": "a \\"b\\""}\n```', Reply("move", 'a "b"')),
        ('{"action": "look", "reason": "cut o', Reply("look", "cut o")),
        ("`wait`.", Reply("wait")),
        ("I would not move.", None),
        ('{"action": "say(accuse(red))"}', None),
    ],
)
def test_an_answer_is_read_as_models_write_it(seat: Seat, answer: str, reply: Reply | None) -> None:
    assert prompt.read_answer(seat, answer) == reply
