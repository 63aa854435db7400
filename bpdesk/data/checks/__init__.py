"""What is wrong or doubtful in a table, each with the one step that would put it right."""
