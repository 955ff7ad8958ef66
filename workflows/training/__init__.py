"""From a plan, through the queue, to a trained model."""
