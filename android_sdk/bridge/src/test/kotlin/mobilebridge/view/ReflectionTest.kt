package mobilebridge.view

import kotlin.test.Test
import kotlin.test.assertEquals
import kotlin.test.assertFailsWith

class ReflectionTest {
    class Fixture {
        fun getName() = "instance"

        @JvmSynthetic
        fun getSynthetic() = "synthetic"

        companion object {
            @JvmStatic
            fun getStatic() = "static"
        }
    }

    @Test
    fun `requireMethod excludes static and synthetic methods`() {
        val type = Fixture::class.java

        assertEquals("instance", type.requireMethod("getName").invoke(Fixture()))
        assertFailsWith<NoSuchMethodException> { type.requireMethod("getStatic") }
        assertFailsWith<NoSuchMethodException> { type.requireMethod("getSynthetic") }
    }
}
