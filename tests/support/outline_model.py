"""An outline that is updated only from the text of replies, as an agent's knowledge of the screen is."""

import re

_NAME = r'(@\w+) \w+(?: "(?:[^"\\]|\\.)*"| #\S+)?'
_RANGE = re.compile(rf"- {_NAME} to {_NAME}: (\d+) elements")
_QUOTED = re.compile(r'"(?:[^"\\]|\\.)*"')
_SUMMARY = re.compile(r"(?:typed into|set) (@.*?)(?:, which is not what was typed)?")


def get_ref(line):
    return line.split()[0]


def _get_depth(line):
    return len(line) - len(line.lstrip())


def _get_role_and_key(line):
    words = _QUOTED.sub("", line).split()
    return words[1], next((word for word in words if word.startswith("#")), None)


class OutlineModel:
    def __init__(self, outline):
        self.lines = []
        self.apply_reply(outline)

    def apply_reply(self, reply):
        reply_lines = reply.splitlines()
        moved_refs = {get_ref(line[2:]) for line in reply_lines if line.startswith("> ")}
        anchor = "end"
        for line in reply_lines:
            if re.search(r" · \d+x\d+", line) and not line.startswith(("+", "~", "@", " ")):
                self.lines = []
            elif line.lstrip().startswith("@"):
                self.lines.append(line)
            elif summary := _SUMMARY.fullmatch(line):
                if get_ref(summary[1]) in map(get_ref, self.lines):
                    self._replace_line(summary[1])
            elif line.startswith("- "):
                self._remove_lines(line, moved_refs)
            elif line.startswith("~ "):
                self._replace_line(line[2:])
            elif line == "at the top:":
                anchor = "top"
            elif line.startswith("after @"):
                anchor = line.split()[1].rstrip(":")
            elif line.startswith(("+ ", "> ")):
                anchor = self._insert_line(line[2:], anchor, is_move=line[0] == ">")

    def _find_index(self, ref):
        return [get_ref(line) for line in self.lines].index(ref)

    def _remove_lines(self, line, moved_refs):
        start = self._find_index(line.split()[1])
        if removed_range := _RANGE.fullmatch(line):
            end = self._find_index(removed_range[2]) + 1
            assert end - start == int(removed_range[3]), f"{line} spans {end - start} lines"
        else:
            end = start + 1
            while end < len(self.lines) and _get_depth(self.lines[end]) > _get_depth(self.lines[start]):
                end += 1
        self.lines[start:end] = [line for line in self.lines[start:end] if get_ref(line) in moved_refs]

    def _replace_line(self, new_line):
        indexes = [index for index, line in enumerate(self.lines) if get_ref(line) == get_ref(new_line)] or [
            index for index, line in enumerate(self.lines) if _get_role_and_key(line) == _get_role_and_key(new_line)
        ]
        assert len(indexes) == 1, f"~ {new_line} matches {len(indexes)} lines"
        self.lines[indexes[0]] = " " * _get_depth(self.lines[indexes[0]]) + new_line

    def _insert_line(self, line, anchor, is_move):
        if is_move:
            del self.lines[self._find_index(get_ref(line))]
        index = 0 if anchor == "top" else len(self.lines) if anchor == "end" else self._find_index(anchor) + 1
        self.lines.insert(index, line)
        return get_ref(line)
