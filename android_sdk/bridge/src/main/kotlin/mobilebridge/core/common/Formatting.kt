package mobilebridge.core.common

import kotlin.io.encoding.Base64
import kotlin.io.encoding.ExperimentalEncodingApi

private const val MAX_QUOTED_LENGTH = 80

/** Quotes [text] for an error message, truncated to [MAX_QUOTED_LENGTH] characters. */
internal fun quoteText(text: String) =
    if (text.length > MAX_QUOTED_LENGTH) "\"${text.take(MAX_QUOTED_LENGTH)}…\"" else "\"$text\""

/** Formats [number] as an element's `value`, with no exponent and no trailing zeros: "50", "0.25". */
internal fun formatNumber(number: Double): String = number.toFloat().toString().toBigDecimalOrNull()
    ?.let { if (it.signum() == 0) "0" else it.stripTrailingZeros().toPlainString() }
    ?: number.toString()

/** Uses Kotlin's encoder, because `java.util.Base64` requires API 26. */
@OptIn(ExperimentalEncodingApi::class)
internal fun encodeBase64(bytes: ByteArray): String = Base64.encode(bytes)
