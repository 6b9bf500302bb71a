"""`cutcard demo`: a sample casino, with robots that deal through real agents."""
