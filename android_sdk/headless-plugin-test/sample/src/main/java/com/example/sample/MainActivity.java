package com.example.sample;

import android.app.Activity;
import android.content.Intent;
import android.net.Uri;
import android.os.Build;
import android.os.Bundle;
import android.text.format.DateUtils;
import android.util.Log;
import android.widget.Button;
import android.widget.LinearLayout;
import android.widget.TextView;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Scanner;

/** Displays its configuration, start-up order and resources, for the tests to read through the bridge. */
public class MainActivity extends Activity {
    private LinearLayout column;

    @Override
    protected void onCreate(Bundle savedInstanceState) {
        super.onCreate(savedInstanceState);
        if (getIntent().hasExtra("library")) System.loadLibrary(getIntent().getStringExtra("library"));
        Log.i("Sample", "Written to Log");
        System.out.println("Written to System.out");
        System.err.println("Written to System.err");

        column = new LinearLayout(this);
        column.setOrientation(LinearLayout.VERTICAL);
        setContentView(column);
        addText(getString(R.string.greeting) + " in " + getString(R.string.mode) + " on API " + Build.VERSION.SDK_INT);
        addText("Started: " + SampleApplication.startOrder);
        try {
            addText("Read " + readFirstLine(getAssets().open("note.txt")));
            addText("Read " + readFirstLine(getClass().getResourceAsStream("/note.txt")));
            addText("Read " + readFirstLine(getClass().getResourceAsStream("/library.txt")));
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
        column.postDelayed(() -> addText("One hour elapsed"), DateUtils.HOUR_IN_MILLIS);
        addButton("Browse", () -> startActivity(new Intent(Intent.ACTION_VIEW, Uri.parse("https://example.com/help"))));
        if (isTaskRoot()) {
            addButton("Next", () -> startActivity(new Intent(this, MainActivity.class)));
        } else {
            addText("Back callback registered");
            getOnBackInvokedDispatcher().registerOnBackInvokedCallback(0, () -> addText("Back callback invoked"));
        }
        addButton("Crash", () -> {
            throw new IllegalStateException("Sample crash");
        });
    }

    private static String readFirstLine(InputStream stream) {
        try (Scanner scanner = new Scanner(stream)) {
            return scanner.nextLine();
        }
    }

    private void addText(String text) {
        TextView view = new TextView(this);
        view.setText(text);
        column.addView(view);
    }

    private void addButton(String text, Runnable action) {
        Button button = new Button(this);
        button.setText(text);
        button.setOnClickListener(view -> action.run());
        column.addView(button);
    }
}
