"""What a call can raise."""


class CairnError(Exception):
    """A refusal or failure. `code` is stable, and `detail` says how to mend the call."""

    def __init__(self, code: str, detail: str, status: int | None = None) -> None:
        super().__init__(code, detail, status)
        self.code = code
        self.detail = detail
        self.status = status

    def __str__(self) -> str:
        return f"{self.detail} ({self.code})"


class CairnUnavailable(CairnError):
    """The server is unreachable or busy, and was tried again in vain."""


class JobPending(Exception):
    """A write is stored and will take effect, but had not done so in time. `wait_for_job` follows it."""

    def __init__(self, job_id: str) -> None:
        super().__init__(job_id)
        self.job_id = job_id

    def __str__(self) -> str:
        return f"The write is stored, and its job {self.job_id} has not ended yet."
