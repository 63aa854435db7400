"""Questions put to a trained model: what each input does, and what to mix."""
