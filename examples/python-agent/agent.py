"""Keeps notes in a text file. It reads one request, and prints one event a line."""

import json
import sys
from pathlib import Path

NOTES = Path(sys.argv[1])


def emit(**event):
    print(json.dumps(event), flush=True)


def receive():
    # Input stays open for decisions, so reading to its end would wait for ever.
    return json.loads(sys.stdin.buffer.readline())


def count_notes():
    emit(type="tool_execution_start", callId="count", toolName="count_notes", repeatable=True)
    count = len(NOTES.read_bytes().splitlines()) if NOTES.exists() else 0
    emit(type="tool_execution_end", callId="count", result=count)
    return count


def save_note(note):
    """Appends the note if a person agrees, and returns whether they did."""
    call = {"callId": "save", "toolName": "save_note", "args": {"note": note}}
    emit(type="tool_execution_start", pending=True, **call)
    emit(type="approval_request", risk="low", reason="It writes to a file", **call)
    if receive()["decision"] not in ("allow", "allow_always"):
        return False
    NOTES.parent.mkdir(parents=True, exist_ok=True)
    with NOTES.open("a", encoding="utf-8") as file:
        file.write(note + "\n")
    emit(type="tool_execution_end", callId="save")
    return True


def answer(text, done):
    """`done` holds the results so far. After a restart, it is the last checkpoint."""
    note = " ".join(text.split())
    if not note:
        return "Send me some text, and I will keep it."
    if "count" not in done:
        done["count"] = count_notes()
        emit(type="checkpoint", value=done)
    if "saved" not in done:
        done["saved"] = save_note(note)
        emit(type="checkpoint", value=done)
    return f"Saved as note **{done['count'] + 1}**." if done["saved"] else "Nothing was saved."


request = receive()
emit(type="text_delta", text=answer(request["text"], request.get("resumed", {})))
