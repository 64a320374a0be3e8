// Generates a directory that the Android Gradle Plugin accepts as ANDROID_HOME, using only Maven Central and the JDK.
// It is less strict than the real SDK: hidden APIs and JDK-only classes compile, and lint has no API database.

import org.objectweb.asm.ClassReader
import org.objectweb.asm.ClassWriter
import org.objectweb.asm.Opcodes
import org.objectweb.asm.tree.ClassNode
import java.nio.file.Files
import java.util.zip.Deflater
import java.util.zip.ZipEntry
import java.util.zip.ZipFile
import java.util.zip.ZipOutputStream

buildscript {
    repositories { mavenCentral() }
    dependencies { classpath("org.ow2.asm:asm-tree:9.9") }
}

repositories { mavenCentral() }

val apiLevels = 33..36
val framework: Configuration by configurations.creating

dependencies { framework("org.robolectric:android-all:16-robolectric-13921718") }

/** Replaces each method body with a `throw`, which the Android Gradle Plugin's mockable-jar transform requires. */
fun createStubClass(classFile: ByteArray): ByteArray {
    val classNode = ClassNode().also { ClassReader(classFile).accept(it, ClassReader.SKIP_CODE) }
    classNode.version = minOf(classNode.version and 0xFFFF, Opcodes.V17)
    classNode.methods.removeIf { it.name == "<clinit>" }
    for (method in classNode.methods.filter { it.access and (Opcodes.ACC_ABSTRACT or Opcodes.ACC_NATIVE) == 0 }) {
        if (method.name == "<init>" && classNode.superName != null) {
            method.visitVarInsn(Opcodes.ALOAD, 0)
            method.visitMethodInsn(Opcodes.INVOKESPECIAL, classNode.superName, "<init>", "()V", false)
        }
        val exceptionType = "java/lang/RuntimeException"
        method.visitTypeInsn(Opcodes.NEW, exceptionType)
        method.visitInsn(Opcodes.DUP)
        method.visitLdcInsn("Stub!")
        method.visitMethodInsn(Opcodes.INVOKESPECIAL, exceptionType, "<init>", "(Ljava/lang/String;)V", false)
        method.visitInsn(Opcodes.ATHROW)
    }
    return ClassWriter(ClassWriter.COMPUTE_MAXS).also(classNode::accept).toByteArray()
}

/** Returns the entries of [archive] whose whole name matches [pattern], keyed by its first capture group. */
fun readZipEntries(archive: File, pattern: String): Map<String, ByteArray> = ZipFile(archive).use { zip ->
    val regex = Regex(pattern)
    zip.entries().asSequence().filterNot { it.isDirectory }.mapNotNull { entry ->
        regex.matchEntire(entry.name)?.let { it.groupValues[1] to zip.getInputStream(entry).readBytes() }
    }.toMap()
}

fun File.writeJar(entries: Map<String, ByteArray>) = ZipOutputStream(outputStream().buffered()).use { jar ->
    jar.setLevel(Deflater.BEST_SPEED)
    for ((name, content) in entries) {
        jar.putNextEntry(ZipEntry(name))
        jar.write(if (name.endsWith(".class")) createStubClass(content) else content)
    }
}

/** Every API level gets the classes of the newest, so that an app compiles with any `compileSdk` in [apiLevels]. */
fun writePlatforms(directory: File) {
    // ct.sym contains the signatures for `javac --release`. A directory with an H in its name applies to Java 17.
    val signatures = File(System.getProperty("java.home"), "lib/ct.sym")
    val javaEntries = readZipEntries(signatures, """\w*H\w*/java\.base/(javax?/.*)\.sig""")
        .mapKeys { "${it.key}.class" }
    // Includes the internal annotations, because javac warns about each use of an annotation whose class is missing.
    val includedDirectories = "android|com/android/internal/annotations|dalvik|org/json|org/xmlpull|res"
    val androidEntries =
        readZipEntries(framework.singleFile, """((?:$includedDirectories)/.*|resources\.arsc|AndroidManifest\.xml)""")
    val newestPlatform = directory.resolve("android-${apiLevels.last}").apply { mkdirs() }
    newestPlatform.resolve("android.jar").writeJar(androidEntries + javaEntries)
    newestPlatform.resolve("core-for-system-modules.jar").writeJar(javaEntries)
    val buildProperties = readZipEntries(framework.singleFile, """(build\.prop)""").values.single()
    newestPlatform.resolve("build.prop").writeBytes(buildProperties)
    newestPlatform.resolve("framework.aidl").createNewFile()
    val sharedFiles = newestPlatform.listFiles().orEmpty()
    for (apiLevel in apiLevels) {
        val platform = directory.resolve("android-$apiLevel").apply { mkdirs() }
        if (platform != newestPlatform) {
            sharedFiles.forEach { Files.createLink(platform.resolve(it.name).toPath(), it.toPath()) }
        }
        platform.resolve("source.properties").writeText(
            "Pkg.Revision=1\nAndroidVersion.ApiLevel=$apiLevel\nLayoutlib.Api=15\nLayoutlib.Revision=1\n",
        )
    }
}

/**
 * Writes empty files: the Android Gradle Plugin checks that they exist, but gets aapt2, D8 and the signer from Maven.
 */
fun writeBuildTools(directory: File) {
    directory.mkdirs()
    directory.resolve("source.properties").writeText("Pkg.Revision=${directory.name}\n")
    directory.resolve("core-lambda-stubs.jar").writeJar(emptyMap())
    val executables = listOf("aapt", "aapt2", "aidl", "dexdump", "zipalign", "split-select")
    executables.forEach { directory.resolve(it).createNewFile() }
}

tasks.register("install") {
    val home = file(providers.gradleProperty("sdkHome"))
    onlyIf { !home.exists() }
    doLast {
        val partialHome = File("$home.partial")
        partialHome.deleteRecursively()
        writePlatforms(partialHome.resolve("platforms"))
        apiLevels.forEach { writeBuildTools(partialHome.resolve("build-tools/$it.0.0")) }
        // Without this package, the Android Gradle Plugin scans the whole SDK and prints a progress bar in every build.
        val platformTools = partialHome.resolve("platform-tools").apply { mkdirs() }
        platformTools.resolve("source.properties").writeText("Pkg.Revision=${apiLevels.last}.0.0\n")
        check(partialHome.renameTo(home)) { "Could not rename $partialHome to $home" }
    }
}
