"""What each player may see, and keeping the rest out of what they are sent."""
