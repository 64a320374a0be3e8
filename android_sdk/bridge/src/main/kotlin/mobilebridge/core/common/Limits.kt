package mobilebridge.core.common

/** Limits on the memory and time that a peer or the app can make the bridge use. */
internal object Limits {
    const val MAX_MESSAGE_BYTES = 16 * 1024 * 1024
    const val MAX_HEADER_BYTES = 16 * 1024
    const val MAX_JSON_DEPTH = 64

    /** The total over all arrays and objects of a message. Parsing 16 MiB of `{}` would exhaust an app's heap. */
    const val MAX_JSON_ITEM_COUNT = 200_000
    const val MAX_CONNECTION_COUNT = 32
    const val MAX_IN_FLIGHT_REQUEST_COUNT = 128
    const val MAX_BATCH_SIZE = 10_000
    const val MAX_ELEMENT_COUNT = 20_000
    const val MAX_CANDIDATE_COUNT = 10
    const val MAX_LOG_LINE_COUNT = 1_000
    const val MAX_ERROR_COUNT = 100
    const val MAX_LINE_LENGTH = 16_384
    const val MAX_SECRET_COUNT = 1_000

    const val REQUEST_TIMEOUT_MILLIS = 5_000L
    const val WRITE_TIMEOUT_MILLIS = 30_000L

    /** The time for a task to start on the UI thread before its request is refused with `busy`. */
    const val BUSY_TIMEOUT_MILLIS = 1_000L

    /** The time for a task that has started on the UI thread to finish. */
    const val UI_TASK_TIMEOUT_MILLIS = 60_000L
    const val MAX_WAIT_MILLIS = 600_000L
    const val MAX_GESTURE_MILLIS = 10_000L
}
