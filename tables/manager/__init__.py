"""The pages of the casino's manager, who reads every table's figures and changes none."""
