"""Reading lines into actions: the parts that both games' verbs share."""
