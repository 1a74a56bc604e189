"""A seat for a language model, at any server with OpenAI's chat completions API."""

import argparse
import math
import os
import queue
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable
from typing import Any, TypeVar
from urllib.parse import urlsplit

import openai

from motive import prompt
from motive.seat import Reply, Seat, play

# Every question offers one of these, and none of them tells a lie or casts a vote.
_FALLBACKS = ("abstain", "vote(skip)", "decline", "wait")
# The rest of Motive's time for a choice is kept for the fallback.
_SHARE_OF_TIMEOUT = 0.9
# Asking again will not cure these, and a whole run of fallbacks would pass for a result.
_FATAL = (openai.AuthenticationError, openai.PermissionDeniedError, openai.NotFoundError)


class LanguageModelSeat:
    """Chooses by asking a model. When that fails, it does nothing and counts why."""

    def __init__(
        self,
        client: openai.OpenAI,
        model: str,
        *,
        time_budget: float = math.inf,
        token_budget: float = math.inf,
        events: int = 60,
        json_schema: bool = False,
        **request: Any,
    ) -> None:
        """The budgets are for the whole run. `request` is passed on, as in `temperature=0`."""
        self._client, self._request = client, {"model": model, **request}
        self._time_budget, self._token_budget = time_budget, token_budget
        self._events, self._json_schema = events, json_schema
        self.choices = 0
        self.tokens = 0
        self.seconds = 0.0
        self.fallbacks: Counter[str] = Counter()

    def __call__(self, seat: Seat) -> Reply:
        self.choices += 1
        started = time.monotonic()
        outcome = self._ask(seat)
        self.seconds += time.monotonic() - started
        if isinstance(outcome, Reply):
            return outcome
        if outcome not in self.fallbacks:
            print(f"The model's seat falls back: {outcome}.", file=sys.stderr)
        self.fallbacks[outcome] += 1
        action = next(action for action in _FALLBACKS if action in seat.legal)
        return Reply(action, f"A fallback, not the model's choice: {outcome}.")

    def summary(self) -> str:
        causes = ", ".join(f"{cause}: {count}" for cause, count in self.fallbacks.most_common())
        return (
            f"{self.choices} choices, {self.tokens} tokens, {self.seconds:.1f} s, "
            f"{self.fallbacks.total()} fallbacks" + (f" ({causes})" if causes else "")
        )

    def _ask(self, seat: Seat) -> Reply | str:
        """The model's choice, or why there is none."""
        if len(seat.legal) == 1:
            return Reply(seat.legal[0], "It was the only action, so the model was not asked.")
        if self.tokens >= self._token_budget:
            return "the token budget is spent"
        if self.seconds >= self._time_budget:
            return "the time budget is spent"
        seconds = min(seat.latest["timeout"] * _SHARE_OF_TIMEOUT, self._time_budget - self.seconds)
        # The client's time-out is for each attempt, so the deadline for all of them is kept here.
        outcomes: queue.SimpleQueue[str | Exception] = queue.SimpleQueue()
        request = self._request_for(seat) | {"timeout": seconds}
        threading.Thread(target=lambda: outcomes.put(self._complete(request)), daemon=True).start()
        try:
            outcome = outcomes.get(timeout=seconds)
        except queue.Empty:
            return "no answer in time"
        if isinstance(outcome, str):
            return prompt.read_answer(seat, outcome) or "no legal action in the answer"
        if isinstance(outcome, _FATAL):
            raise outcome
        if isinstance(outcome, openai.APIStatusError):
            return f"HTTP status {outcome.status_code}"
        if isinstance(outcome, openai.APIConnectionError):
            return "no connection"
        return f"an unreadable response ({type(outcome).__name__})"

    def _request_for(self, seat: Seat) -> dict[str, Any]:
        messages = [
            {"role": "system", "content": prompt.instructions(seat)},
            {"role": "user", "content": prompt.question(seat, self._events)},
        ]
        request = self._request | {"messages": messages}
        if self._json_schema:
            schema = {"name": "choice", "strict": True, "schema": prompt.answer_schema(seat)}
            request["response_format"] = {"type": "json_schema", "json_schema": schema}
        return request

    def _complete(self, request: dict[str, Any]) -> str | Exception:
        try:
            completion = self._client.chat.completions.create(**request)
            text = str(completion.choices[0].message.content or "")
            # A server that reports no usage must not escape the budget.
            estimate = (len(str(request["messages"])) + len(text)) // 4
            self.tokens += completion.usage.total_tokens if completion.usage else estimate
        except Exception as error:
            return error
        return text


_Number = TypeVar("_Number", int, float)


def _at_least(least: _Number) -> Callable[[str], _Number]:
    def number(text: str) -> _Number:
        if not (value := type(least)(text)) >= least:
            raise argparse.ArgumentTypeError(f"it must be at least {least}")
        return value

    return number


def _http_url(text: str) -> str:
    if (url := urlsplit(text)).scheme not in ("http", "https") or not url.hostname:
        raise argparse.ArgumentTypeError("it must start with http:// or https:// and a host")
    return text


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m motive.llm",
        description=__doc__,
        epilog="If OPENAI_API_KEY is set, it is sent to the server as the key.",
    )
    add = parser.add_argument
    add("--base-url", required=True, type=_http_url, help="such as http://127.0.0.1:8080/v1")
    add("--model", required=True)
    add("--time-budget", type=_at_least(0.0), default=math.inf, help="seconds, for the whole run")
    add("--token-budget", type=_at_least(0), default=math.inf, help="tokens, for the whole run")
    add("--answer-tokens", type=_at_least(1), help="the most tokens in one answer")
    add("--temperature", type=_at_least(0.0))
    add("--retries", type=_at_least(0), default=2, help="for each choice (default: 2)")
    add("--events", type=_at_least(1), default=60, help="latest events in a prompt (default: 60)")
    add("--json-schema", action="store_true", help="ask the server to allow only listed actions")
    return parser.parse_args()


def main() -> None:
    arguments = _arguments()
    client = openai.OpenAI(
        base_url=arguments.base_url,
        api_key=os.environ.get("OPENAI_API_KEY") or "none",
        max_retries=arguments.retries,
    )
    request = {
        "max_completion_tokens": arguments.answer_tokens,
        "temperature": arguments.temperature,
    }
    seat = LanguageModelSeat(
        client,
        arguments.model,
        time_budget=arguments.time_budget,
        token_budget=arguments.token_budget,
        events=arguments.events,
        json_schema=arguments.json_schema,
        **{name: value for name, value in request.items() if value is not None},
    )
    try:
        play(seat)
    except _FATAL as error:
        sys.exit(f"{arguments.base_url} refused the request: {error}")
    finally:
        print(f"{arguments.model}: {seat.summary()}", file=sys.stderr)


if __name__ == "__main__":
    main()
