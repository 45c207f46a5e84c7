// Stands in for the source when an object is made from PTX alone.
