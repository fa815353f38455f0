"""What is handed out: tables, figures, the report and scripts."""
