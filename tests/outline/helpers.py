from core.actions.pivot_ready import for_a_pivot_table
from tests.layout.drawn import only

CROSS = """Region,Product,Jan,Feb,Total
North,Apples,10,25,35
,Pears,11,21,32
North Total,,21,46,67
South,Apples,40,53,93
,Plums,47,51,98
South Total,,87,104,191
Grand Total,,108,150,258
"""


def ready(data, *corrections):
    """The table after Make it ready for a pivot table."""
    table = only(data, *corrections)
    return table.apply(*for_a_pivot_table(table.result))


def records(table):
    return [tuple(row.values()) for row in table.to_arrow().to_pylist()]
