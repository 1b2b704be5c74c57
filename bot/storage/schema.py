"""Asking the database about its own tables."""

from bot.storage.database import Transaction


def tables_with(transaction: Transaction, column: str) -> list[str]:
    """Deleting by column, and not by a list of tables, means that a new table can't be overlooked."""
    rows = transaction.execute(
        "SELECT t.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c"
        " WHERE t.type = 'table' AND c.name = ?",
        (column,),
    )
    return [name for (name,) in rows]
