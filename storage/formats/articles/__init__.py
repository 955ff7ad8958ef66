"""The forms in which news articles come. `reader.ArticleReader` tells them apart."""
