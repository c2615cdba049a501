"""Play by post: reading players' posts, and writing the GM's."""
