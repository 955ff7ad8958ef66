"""Teams and exports: dialogs that the Pairs screen opens."""
