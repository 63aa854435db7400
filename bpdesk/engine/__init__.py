"""Arrays in, arrays out: networks, losses, trainers and stopping."""
