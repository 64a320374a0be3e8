<?xml version="1.0" encoding="utf-8"?>
<manifest xmlns:android="http://schemas.android.com/apk/res/android" xmlns:tools="http://schemas.android.com/tools">
    <!-- React Native has a higher minSdk than the bridge. -->
    <uses-sdk tools:overrideLibrary="com.facebook.react" />
</manifest>
