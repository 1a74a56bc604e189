"""A seat for a language model, at any server with OpenAI's chat completions API."""

import argparse
import math
import os
import queue
import random
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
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


@dataclass(frozen=True)
class _Failure:
    cause: str
    explanation: str = ""

    def __str__(self) -> str:
        return f"{self.cause} ({self.explanation})" if self.explanation else self.cause


def _explanation(error: openai.APIStatusError) -> str:
    """The server's own words, as one short line that is safe to print."""
    body = error.body.get("message", error.body) if isinstance(error.body, dict) else error.body
    return "".join(c if c.isprintable() else " " for c in str(body or "")[:300]).strip()


def _retry_delay(error: Exception, attempt: int) -> float:
    """Seconds until the next attempt, which are infinite if it would not help."""
    backoff = 0.5 * 2.0 ** min(attempt, 4) * random.uniform(0.75, 1)
    if isinstance(error, openai.APIConnectionError):
        return backoff
    if not isinstance(error, openai.APIStatusError):
        return math.inf
    if error.status_code < 500 and error.status_code not in (408, 409, 429):
        return math.inf
    try:
        return max(0.0, float(error.response.headers["Retry-After"]))
    except (KeyError, ValueError):
        return backoff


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
        # The client's own retries know no deadline, and would go on after a fallback.
        self._client, self._retries = client.with_options(max_retries=0), client.max_retries
        self._request = {"model": model, **request}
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
        if outcome.cause not in self.fallbacks:
            print(f"The model's seat falls back: {outcome}.", file=sys.stderr)
        self.fallbacks[outcome.cause] += 1
        action = next(action for action in _FALLBACKS if action in seat.legal)
        return Reply(action, f"A fallback, not the model's choice: {outcome}.")

    def summary(self) -> str:
        causes = ", ".join(f"{cause}: {count}" for cause, count in self.fallbacks.most_common())
        return (
            f"{self.choices} choices, {self.tokens} tokens, {self.seconds:.1f} s, "
            f"{self.fallbacks.total()} fallbacks" + (f" ({causes})" if causes else "")
        )

    def _ask(self, seat: Seat) -> Reply | _Failure:
        """The model's choice, or why there is none."""
        if len(seat.legal) == 1:
            return Reply(seat.legal[0], "It was the only action, so the model was not asked.")
        if self.tokens >= self._token_budget:
            return _Failure("the token budget is spent")
        if self.seconds >= self._time_budget:
            return _Failure("the time budget is spent")
        seconds = min(seat.latest["timeout"] * _SHARE_OF_TIMEOUT, self._time_budget - self.seconds)
        # The client's time-out is for each read, so the deadline for the whole answer is kept here.
        outcomes: queue.SimpleQueue[str | Exception] = queue.SimpleQueue()
        request, deadline = self._request_for(seat), time.monotonic() + seconds
        threading.Thread(
            target=lambda: outcomes.put(self._complete(request, deadline)), daemon=True
        ).start()
        try:
            outcome = outcomes.get(timeout=seconds)
        except queue.Empty:
            return _Failure("no answer in time")
        if isinstance(outcome, openai.APITimeoutError):
            return _Failure("no answer in time")
        if isinstance(outcome, str):
            return prompt.read_answer(seat, outcome) or _Failure("no legal action in the answer")
        if isinstance(outcome, _FATAL):
            raise outcome
        if isinstance(outcome, openai.APIStatusError):
            return _Failure(f"HTTP status {outcome.status_code}", _explanation(outcome))
        if isinstance(outcome, openai.APIConnectionError):
            return _Failure("no connection")
        return _Failure(f"an unreadable response ({type(outcome).__name__})")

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

    def _complete(self, request: dict[str, Any], deadline: float) -> str | Exception:
        """Starts no retry after the deadline."""
        attempt = 0
        while True:
            outcome = self._attempt(request | {"timeout": max(deadline - time.monotonic(), 0.001)})
            if isinstance(outcome, str) or attempt >= self._retries:
                return outcome
            delay = _retry_delay(outcome, attempt)
            if time.monotonic() + delay >= deadline:
                return outcome
            time.sleep(delay)
            if time.monotonic() >= deadline:
                return outcome
            attempt += 1

    def _attempt(self, request: dict[str, Any]) -> str | Exception:
        try:
            completion = self._client.chat.completions.create(**request)
            text = str(completion.choices[0].message.content or "")
            # A server that reports no usage must not escape the budget.
            estimate = (len(str(request["messages"])) + len(text)) // 4
            self.tokens += completion.usage.total_tokens if completion.usage else estimate
        except openai.APITimeoutError as error:
            # The server may have read the prompt all the same.
            self.tokens += len(str(request["messages"])) // 4
            return error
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
