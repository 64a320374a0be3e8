"""The backend for flutter-skill's own SDKs: iOS, Android, React Native and Electron."""
