<?xml version="1.0" encoding="utf-8"?>
<LinearLayout
    xmlns:android="http://schemas.android.com/apk/res/android"
    xmlns:app="http://schemas.android.com/apk/res-auto"
    style="@style/Screen">
    <LinearLayout style="@style/Row" android:layout_height="56dp">
        <TextView
            android:id="@+id/welcome_text"
            style="@style/Heading"
            android:layout_width="0dp"
            android:layout_weight="1" />
        <Button
            android:id="@+id/controls_button"
            android:layout_width="wrap_content"
            android:layout_height="48dp"
            android:layout_marginEnd="16dp"
            android:text="Controls" />
    </LinearLayout>
    <androidx.recyclerview.widget.RecyclerView
        android:id="@+id/main_list"
        android:layout_width="match_parent"
        android:layout_height="match_parent"
        app:layoutManager="androidx.recyclerview.widget.LinearLayoutManager" />
</LinearLayout>
