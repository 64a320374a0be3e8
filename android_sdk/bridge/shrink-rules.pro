# Shrinking drops Kotlin's metadata and debug tables from the internal classes, which is a quarter of the AAR.
# The code, names and line numbers remain identical to those that were tested.
-dontobfuscate
-dontoptimize
-keepattributes SourceFile, LineNumberTable, Signature, InnerClasses, EnclosingMethod, Runtime*Annotations
-keep class kotlin.Metadata
-keep public class mobilebridge.* { public *; }

# The fake Android SDK lacks these classes.
-dontwarn com.android.internal.**, java.util.logging.**
