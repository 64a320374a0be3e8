<?xml version="1.0" encoding="utf-8"?>
<ScrollView
    xmlns:android="http://schemas.android.com/apk/res/android"
    android:id="@+id/controls_scroll"
    style="@style/Screen">
    <LinearLayout
        android:layout_width="match_parent"
        android:layout_height="wrap_content"
        android:orientation="vertical"
        android:padding="8dp">
        <LinearLayout style="@style/Row">
            <Button android:id="@+id/counter_button" style="@style/Cell.Button" android:text="Increment" />
            <TextView android:id="@+id/counter_text" style="@style/Cell" />
            <Button
                android:id="@+id/disabled_button"
                style="@style/Cell.Button"
                android:text="Disabled"
                android:enabled="false" />
            <Button
                android:id="@+id/hidden_button"
                style="@style/Cell.Button"
                android:text="Hidden"
                android:visibility="gone" />
        </LinearLayout>

        <LinearLayout style="@style/Row">
            <FrameLayout style="@style/Cell">
                <Button
                    android:id="@+id/covered_button"
                    android:layout_width="match_parent"
                    android:layout_height="match_parent"
                    android:text="Covered" />
                <View android:id="@+id/overlay" style="@style/Overlay" android:contentDescription="Overlay" />
            </FrameLayout>
            <FrameLayout style="@style/Cell">
                <Button
                    android:id="@+id/sliver_button"
                    android:layout_width="match_parent"
                    android:layout_height="match_parent"
                    android:text="Sliver" />
                <View
                    android:id="@+id/sliver_cover"
                    style="@style/Overlay"
                    android:layout_marginTop="12dp"
                    android:contentDescription="Bar" />
            </FrameLayout>
        </LinearLayout>

        <LinearLayout style="@style/Row">
            <EditText android:id="@+id/notes_field" style="@style/Cell.Field" android:hint="Notes" />
            <EditText
                android:id="@+id/code_field"
                style="@style/Cell.Field"
                android:hint="Code"
                android:maxLength="4" />
            <LinearLayout android:id="@+id/search" style="@style/Cell">
                <EditText android:id="@+id/search" style="@style/Cell.Field" android:hint="Search" />
            </LinearLayout>
        </LinearLayout>

        <SeekBar
            android:id="@+id/volume_slider"
            style="@style/Row"
            android:contentDescription="Volume"
            android:max="100"
            android:progress="50" />

        <LinearLayout style="@style/Row">
            <Button
                android:id="@+id/by_label"
                style="@style/Cell.Button"
                android:text="By label"
                android:contentDescription="apple" />
            <Button
                android:id="@+id/by_text"
                style="@style/Cell.Button"
                android:text="apple"
                android:contentDescription="pear" />
            <Button android:id="@+id/apple" style="@style/Cell.Button" android:text="pear" />
        </LinearLayout>

        <LinearLayout style="@style/Row">
            <Button android:id="@+id/twin_a" style="@style/Cell.Button" android:text="Twin" />
            <Button android:id="@+id/twin_b" style="@style/Cell.Button" android:text="Twin" />
            <Button
                android:id="@+id/delete_account_button"
                style="@style/Cell.Button"
                android:text="Delete account"
                android:layout_weight="2" />
            <Button android:id="@+id/cafe_button" style="@style/Cell.Button" android:text="Café" />
        </LinearLayout>

        <LinearLayout style="@style/Row">
            <Button android:id="@+id/hold_target" style="@style/Cell.Button" android:text="Hold me" />
            <TextView android:id="@+id/swipe_area" style="@style/Cell.Area" android:text="Swipe me" />
            <TextView android:id="@+id/drag_source" style="@style/Cell.Area" android:text="Drag me" />
            <TextView android:id="@+id/drop_target" style="@style/Cell.Area" android:text="Drop here" />
        </LinearLayout>

        <LinearLayout style="@style/Row">
            <Button android:id="@+id/later_button" style="@style/Cell.Button" android:text="Later" />
            <FrameLayout style="@style/Cell">
                <TextView
                    android:id="@+id/late_text"
                    android:layout_width="match_parent"
                    android:layout_height="match_parent"
                    android:gravity="center"
                    android:text="Late"
                    android:visibility="gone" />
            </FrameLayout>
            <Button android:id="@+id/menu_button" style="@style/Cell.Button" android:text="Menu" />
        </LinearLayout>

        <LinearLayout style="@style/Row">
            <Button android:id="@+id/slide_button" style="@style/Cell.Button" android:text="Slide" />
            <Button android:id="@+id/moving_button" style="@style/Cell.Button" android:text="Moving" />
            <Space style="@style/Cell" />
        </LinearLayout>

        <androidx.recyclerview.widget.RecyclerView android:id="@+id/carousel_a" style="@style/Carousel" />

        <androidx.recyclerview.widget.RecyclerView android:id="@+id/carousel_b" style="@style/Carousel" />

        <LinearLayout style="@style/Row">
            <ProgressBar android:id="@+id/spinner" style="@style/Cell" />
            <WebView android:id="@+id/opaque_region" style="@style/Cell" />
            <mobilebridge.reference.views.PaintedButton style="@style/Cell" />
        </LinearLayout>

        <LinearLayout style="@style/Row">
            <Button android:id="@+id/log_button" style="@style/Cell.Button" android:text="Log" />
            <Button android:id="@+id/error_button" style="@style/Cell.Button" android:text="Error" />
            <Button android:id="@+id/freeze_button" style="@style/Cell.Button" android:text="Freeze" />
            <Button android:id="@+id/crash_button" style="@style/Cell.Button" android:text="Crash" />
        </LinearLayout>

        <Button
            android:id="@+id/clipped_button"
            android:layout_width="match_parent"
            android:layout_height="48dp"
            android:layout_marginTop="1000dp"
            android:text="Clipped" />
    </LinearLayout>
</ScrollView>
