"""Evaluates formulas with the Python package, for the comparison in src/compare/formulas.rs.

Reads one case a line, {"formula": text or structure, "trace": [calls]}, and answers each with
whether the finished trace satisfies it and its value (0 to 4) after each call.
"""

import json
import sys
from typing import Any

from agentltl import LTLEvaluator, Trace, parse
from agentltl_coding.rules import build_formula


def answer(case: dict[str, Any]) -> dict[str, Any]:
    given = case["formula"]
    formula = parse(given) if isinstance(given, str) else build_formula(given)
    calls = case["trace"]
    traces = [Trace.from_metrics({"tool_calls": calls[:end]}) for end in range(len(calls) + 1)]
    evaluator = LTLEvaluator()
    return {
        "holds": evaluator.evaluate(formula, traces[-1]).passed,
        "values": [evaluator.evaluate(formula, trace, partial_trace=True).value for trace in traces[1:]],
    }


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(answer(json.loads(line))))
