"""JUnit XML: a test for each golden case and for each generated suite."""

from collections import Counter
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from msgspec import Struct

from pegcheck._core.run import Finding, Run
from pegcheck._core.text import safe
from pegcheck._reports import coverage, terminal, wording
from pegcheck._reports.rows import rejection

_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
OPENING = f'{_DECLARATION}<testsuites name="pegcheck"'  # How every such report begins.
_COUNTED_TAGS = {"failures": "failure", "errors": "error", "skipped": "skipped"}
_SKIPPED = {"known": "a known failure, which the baseline excuses", "not-run": "not run"}


class _Test(Struct, frozen=True):
    name: str
    outcome: str = ""  # The element that says why it did not pass.
    message: str = ""
    text: str = ""


def render(runs: Sequence[Run]) -> str:
    root = Element("testsuites", name="pegcheck")
    seen: Counter[str] = Counter()
    for run in runs:
        # Of the tests that share a class and a name, CI servers show only one.
        name = safe(f"pegcheck.{run.name or run.contract}")
        seen[name] += 1
        root.append(_suite(run, f"{name} ({seen[name]})" if seen[name] > 1 else name))
    for element in (root, *root):
        element.set("tests", str(len(element.findall(".//testcase"))))
        for attribute, tag in _COUNTED_TAGS.items():
            element.set(attribute, str(len(element.findall(f".//testcase/{tag}"))))
    del root.attrib["skipped"]  # The schema that Jenkins checks allows it only on a suite.
    indent(root)
    return f"{_DECLARATION}{tostring(root, encoding='unicode')}\n"


def _suite(run: Run, class_name: str) -> Element:
    suite = Element("testsuite", name=safe(wording.title(run)), time=f"{run.seconds:.2f}")
    properties = SubElement(suite, "properties")
    facts = {"contract": run.contract, "profile": wording.profile(run), "seed": str(run.seed)}
    facts |= {"verdict": wording.conclusion(run), "checked by": wording.versions(run)}
    if observed := " ".join(coverage.grounds(run)):
        facts["observed"] = observed
    if phrases := coverage.not_checked(run):
        facts["not checked"] = "; ".join(phrases)
    for name, value in facts.items():
        SubElement(properties, "property", name=name, value=safe(value))
    tests = list(_tests(run))
    # Whatever else the run holds, the file agrees with its exit status.
    if run.exit_status > 1:  # With no verdict, there is no failure to count.
        tests = [test for test in tests if not test.outcome]
        tests.append(_Test("run", "error", wording.conclusion(run), run.error or ""))
    elif run.exit_status and not any(test.outcome == "failure" for test in tests):
        tests.append(_Test("run", "failure", wording.conclusion(run), _findings_text(run)))
    for test in tests or [_Test("run")]:
        case = SubElement(suite, "testcase", classname=class_name, name=safe(test.name), time="0")
        if test.outcome:  # Some servers show only the message, and some only the text.
            text = f"{test.message}\nprofile: {wording.profile(run)}\n\n{test.text}".rstrip()
            SubElement(case, test.outcome, message=safe(test.message)).text = safe(text, keep="\n")
    SubElement(suite, "system-out").text = terminal.render([run])
    return suite


def _tests(run: Run) -> Iterator[_Test]:
    for case, status in run.golden.items():
        if status == "passed":
            yield _Test(case)
        elif status in _SKIPPED:
            yield _Test(case, "skipped", _SKIPPED[status])
        else:
            own = [finding for finding in run.findings if case in finding.case_ids]
            own = own or [finding for finding in run.findings if finding.kind == status]
            culprit = wording.culprit(own[0]) if len(own) == 1 else ""
            message = f"{status}: {culprit}" if culprit else status
            yield _Test(case, "failure", message, _findings_text(run, own))
    for name, totals in run.suites.items():
        if name == "golden" and run.golden and not totals.not_run:
            continue
        if totals.failed or totals.not_run:
            own = list(run.findings)
            if "invalid" in run.suites:  # Otherwise valid and invalid inputs share a suite.
                own = [f for f in own if bool(rejection(f)) == (name == "invalid")]
            text = _findings_text(run, own) if totals.failed else "\n".join(wording.remarks(run))
            yield _Test(name, "failure", wording.suite_result(run, name), text)
        else:
            yield _Test(name, "skipped" if totals.known else "", wording.counts(totals))
    if run.fixed:
        message = "known failures now pass"
        yield _Test("baseline", "failure", message, "\n".join(wording.remarks(run)))


def _findings_text(run: Run, findings: Sequence[Finding] = ()) -> str:
    """Those findings, or else all."""
    texts = ["\n".join(terminal.finding_lines(run, f)) for f in findings or run.findings]
    heading = "A failure of each cause, over all suites:"
    return "\n\n".join([heading, *texts]) if texts else ""
