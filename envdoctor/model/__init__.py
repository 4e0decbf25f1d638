"""The plain data records that the other packages exchange. It imports none of them."""
