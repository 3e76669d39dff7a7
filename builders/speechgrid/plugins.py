"""What another package needs to add a check, an audit rule or a dataset layout. docs/architecture.md shows how."""

from speechgrid.auditing.context import AuditContext
from speechgrid.auditing.findings import Finding
from speechgrid.checks.check import Check, CheckResult
from speechgrid.core.clips import ClipRecord
from speechgrid.core.takes import Take
from speechgrid.corpora.data_files import DataFile
from speechgrid.corpora.folder import DatasetFolder

__all__ = ["AuditContext", "Check", "CheckResult", "ClipRecord", "DataFile", "DatasetFolder", "Finding", "Take"]
