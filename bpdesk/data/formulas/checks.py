"""What the Data page says about formulas, before any training."""

from bpdesk.core.errors import BpdeskError
from bpdesk.data.checks.finding import Finding
from bpdesk.data.formulas.columns import check_formula_roles
from bpdesk.data.formulas.training import ModelColumns
from bpdesk.data.roles import Roles
from bpdesk.data.table import Table


def formula_findings(table: Table, roles: Roles) -> list[Finding]:
    """A formula in a role that it cannot have, the inputs that follow from others, and the rows that do not."""
    try:
        check_formula_roles(table, roles)
    except BpdeskError as error:
        return [Finding(error.message, (error.message.arguments["name"],), serious=True)]
    remarks = ModelColumns(table, roles, roles.included(table.rows)).remarks()
    return [Finding(message, (name,), rows) for message, name, rows in remarks]
