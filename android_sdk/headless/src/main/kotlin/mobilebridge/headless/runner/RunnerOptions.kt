package mobilebridge.headless.runner

import java.util.IllformedLocaleException
import java.util.Locale

/** The runner's command-line options, as documented in `docs/headless.md`. */
internal data class RunnerOptions(
    val port: Int? = null,
    val api: Int? = null,
    val screenSize: ScreenSize = ScreenSize(390, 844),
    val locale: Locale = Locale.US,
    val isDarkMode: Boolean = false,
    val extras: Map<String, String> = emptyMap(),
    val isFetchOnly: Boolean = false,
) {
    data class ScreenSize(val widthDp: Int, val heightDp: Int)

    /** The device configuration as Android resource qualifiers, in the order that Android requires. */
    val qualifiers: String
        get() = listOf(
            "b+" + locale.stripExtensions().toLanguageTag().replace('-', '+'),
            "w${screenSize.widthDp}dp",
            "h${screenSize.heightDp}dp",
            if (screenSize.widthDp > screenSize.heightDp) "land" else "port",
            if (isDarkMode) "night" else "notnight",
            "xhdpi",
        ).joinToString("-")

    companion object {
        private const val USAGE =
            "--port N, --api N, --screen WIDTHxHEIGHT, --locale TAG, --dark, --extra KEY=VALUE, --fetch-only"
        private val SCREEN_SIDE_RANGE_DP = 100..4000

        /**
         * Accepts both `--name value` and `--name=value`.
         *
         * @throws StartupException for an unknown option, or a missing or invalid value.
         */
        fun parse(arguments: List<String>): RunnerOptions {
            val tokens = arguments.flatMapTo(ArrayDeque()) { argument ->
                if (argument.startsWith("--")) argument.split('=', limit = 2) else listOf(argument)
            }
            var options = RunnerOptions()
            while (tokens.isNotEmpty()) {
                val name = tokens.removeFirst()

                fun <T : Any> readValue(expected: String, parseText: (String) -> T?): T {
                    val text = tokens.removeFirstOrNull() ?: throw StartupException("$name requires $expected")
                    return parseText(text.trim())
                        ?: throw StartupException("$name requires $expected, got \"$text\"")
                }
                options = when (name) {
                    "--port" -> options.copy(port = readValue("a number from 0 to 65535", ::parsePort))

                    "--api" -> options.copy(api = readValue("an API level such as 36", String::toIntOrNull))

                    "--screen" -> options.copy(
                        screenSize = readValue("WIDTHxHEIGHT, each in $SCREEN_SIDE_RANGE_DP dp", ::parseScreenSize),
                    )

                    "--locale" -> options.copy(locale = readValue("a language tag such as de-DE", ::parseLocale))

                    "--dark" -> options.copy(isDarkMode = true)

                    "--extra" -> options.copy(extras = options.extras + readValue("KEY=VALUE", ::parseExtra))

                    "--fetch-only" -> options.copy(isFetchOnly = true)

                    else -> throw StartupException("unknown option \"$name\". Valid options: $USAGE")
                }
            }
            return options
        }

        private fun parsePort(text: String) = text.toIntOrNull()?.takeIf { it in 0..65535 }

        private fun parseScreenSize(text: String): ScreenSize? {
            val sides = text.split('x', 'X', '×').map { it.trim().toIntOrNull() ?: return null }
            val isValid = sides.size == 2 && sides.all { it in SCREEN_SIDE_RANGE_DP }
            return if (isValid) ScreenSize(sides[0], sides[1]) else null
        }

        /** Accepts a BCP 47 tag, Java's format (`pt_BR`) and Android's resource qualifier format (`pt-rBR`). */
        private fun parseLocale(text: String): Locale? = try {
            val tag = text.replace('_', '-').replace(Regex("-r([A-Z]{2})$"), "-$1")
            Locale.Builder().setLanguageTag(tag).build().takeIf { it.language.length in 2..3 }
        } catch (_: IllformedLocaleException) {
            null
        }

        private fun parseExtra(text: String) =
            text.split('=', limit = 2).takeIf { it.size == 2 && it[0].isNotEmpty() }?.let { it[0] to it[1] }
    }
}
