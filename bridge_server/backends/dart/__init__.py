"""The backend for Flutter and Dart apps, which uses the Dart VM Service."""
