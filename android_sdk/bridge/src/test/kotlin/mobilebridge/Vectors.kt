package mobilebridge

import mobilebridge.core.json.Json
import java.io.File
import kotlin.test.assertTrue

/** Returns the cases of a file in `protocol/vectors`, which the Python and Swift implementations also pass. */
fun readVectors(fileName: String): List<Map<*, *>> =
    toObjects(Json.parse(File(System.getProperty("vectors"), fileName).readText()))

/** Casts a JSON [list] to a list of objects. An empty list fails the test, which would otherwise check nothing. */
fun toObjects(list: Any?): List<Map<*, *>> =
    (list as List<*>).map { it as Map<*, *> }.also { assertTrue(it.isNotEmpty()) }
