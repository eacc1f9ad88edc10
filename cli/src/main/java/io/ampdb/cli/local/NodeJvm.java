package io.ampdb.cli.local;

import io.ampdb.amp.AmpSettings;
import io.ampdb.pe.PeSettings;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** The one place that decides how a node's JVM is started, in the background or the foreground. */
public final class NodeJvm {
    /** The directory of this build's start-up caches. */
    private static final String CACHES_PROPERTY = "ampdb.caches";

    /** If true, the first node of each kind writes its cache when it ends, instead of reading it. */
    private static final String TRAINING_PROPERTY = "ampdb.training";

    private static final long INITIAL_HEAP_BYTES = 64L << 20;

    /** With this much off the heap, Netty pools its buffers in chunks of 8 MB. Bulk rows keep it making and freeing smaller ones. */
    private static final long ROOM_FOR_LARGE_CHUNKS = 512L << 20;

    private static final boolean OFFERS_HUGE_PAGES = Files.exists(Path.of("/sys/kernel/mm/transparent_hugepage"));

    static final List<String> FIXED_OPTIONS = List.of(
            // Best throughput and least native memory. A third of the heap would be too much for short-lived objects.
            "-XX:+UseParallelGC",
            "-XX:NewRatio=3",
            // A node that lacks memory is better replaced by its fallback than left half working.
            "-XX:+ExitOnOutOfMemoryError",
            "-XX:-UsePerfData",
            // What was hot when the cache was made is optimized after 2^13 calls. At 2^11, one load has all of Netty
            // compiled.
            "-XX:Tier2InvokeNotifyFreqLog=13",
            // A message passes through gRPC's and Netty's layers, which are many and thin.
            "-XX:MaxInlineLevel=20",
            // When JDK 25 inlines a call late, it may move a read of a field past a write to it. See LateInliningTest.
            "-XX:-IncrementalInline",
            "--enable-native-access=ALL-UNNAMED",
            "--sun-misc-unsafe-memory-access=allow",
            "-Dio.grpc.netty.shaded.io.netty.leakDetection.level=disabled",
            "-Dio.grpc.netty.shaded.io.netty.jfr.enabled=false",
            // Making one of its small objects is quicker than finding a used one.
            "-Dio.grpc.netty.shaded.io.netty.recycler.maxCapacityPerThread=0",
            // Or it opens every jar to find one.
            "-Dslf4j.provider=org.slf4j.simple.SimpleServiceProvider",
            "-Dslf4j.internal.verbosity=WARN",
            "-Dorg.slf4j.simpleLogger.showDateTime=true",
            "-Dorg.slf4j.simpleLogger.dateTimeFormat=yyyy-MM-dd'T'HH:mm:ss.SSSXXX",
            "-Dorg.slf4j.simpleLogger.showThreadName=false",
            "-Dorg.slf4j.simpleLogger.showShortLogName=true",
            // While a PE is down, Ratis warns with a stack trace several times a second.
            "-Dorg.slf4j.simpleLogger.log.org.apache.ratis=error",
            "-Dorg.slf4j.simpleLogger.log.org.apache=warn");

    /**
     * Every AMP compiles the same code on shared cores. Less inlining saves half of that and slows no kernel. A PE mostly passes
     * messages on, through many small methods, and is better off without these.
     */
    private static final List<String> LESS_INLINING = List.of("-XX:FreqInlineSize=80", "-XX:InlineSmallCode=1000");

    /**
     * Code that loads classes or plans queries. It is wide and seldom hot, and the optimizing compiler would take more of the
     * cores for it than it saves. A limit that no method meets leaves it to the quick compiler.
     */
    private static final List<String> UNOPTIMIZED_CLASSES = List.of(
            "java.lang.invoke.InvokerBytecodeGenerator",
            "java.lang.invoke.LambdaForm$Name",
            "java.lang.invoke.LambdaFormEditor",
            "java.util.jar.*",
            "java.util.stream.*",
            "java.util.zip.Zip*",
            "jdk.internal.classfile.*",
            "jdk.internal.loader.*",
            "org.antlr.v4.runtime.atn.Parser*",
            "org.apache.calcite.*",
            "tools.jackson.*",
            "io.ampdb.pe.analyze.*",
            "io.ampdb.pe.estimate.*",
            "io.ampdb.pe.logical.*",
            "io.ampdb.pe.planner.*");

    /** Loops over a column, which gain nothing from being compiled again inside each of their many callers. */
    private static final List<String> SHARED_LOOPS = List.of(
            "BytesVector::copy*",
            "BytesVector::select",
            "LongVector::measureBounds",
            "PackedIntegers::*",
            "Vector::append*",
            "Vector::grow",
            "Vector::select");

    /**
     * The calls by which a scan reads each value of a block. If the JIT's counts of them happen to be low, it leaves them as
     * calls, and decoding takes several times as long for the life of the node.
     */
    private static final List<String> BLOCK_READS = List.of(
            "java.nio.DirectByteBuffer::get*",
            "java.nio.DirectByteBuffer::ix",
            "jdk.internal.misc.Unsafe::convEndian",
            "jdk.internal.misc.Unsafe::getCharUnaligned",
            "jdk.internal.misc.Unsafe::getIntUnaligned",
            "jdk.internal.misc.Unsafe::getLongUnaligned");

    private NodeJvm() {}

    public static List<String> command(NodeLaunch launch) {
        double offHeapShare = switch (launch.node().role()) {
            case PE -> PeSettings.OFF_HEAP_SHARE;
            case AMP -> AmpSettings.OFF_HEAP_SHARE;
        };
        long offHeapBytes = (long) (launch.memoryBytes() * offHeapShare);
        long heapBytes = launch.memoryBytes() - offHeapBytes;

        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.add("-Xms" + mebibytes(Math.min(INITIAL_HEAP_BYTES, heapBytes)));
        command.add("-Xmx" + mebibytes(heapBytes));
        command.add("-XX:MaxDirectMemorySize=" + mebibytes(offHeapBytes));
        command.addAll(FIXED_OPTIONS);
        if (launch.node().role() == Node.Role.AMP) {
            command.addAll(LESS_INLINING);
        }
        command.add("-XX:CompileCommand=quiet");
        UNOPTIMIZED_CLASSES.forEach(classes -> command.add("-XX:CompileCommand=MaxNodeLimit," + classes + "::*,100"));
        SHARED_LOOPS.forEach(methods -> command.add("-XX:CompileCommand=dontinline,io.ampdb.common.vector." + methods));
        BLOCK_READS.forEach(methods -> command.add("-XX:CompileCommand=inline," + methods));
        if (offHeapBytes >= ROOM_FOR_LARGE_CHUNKS) {
            command.add("-Dio.grpc.netty.shaded.io.netty.allocator.maxOrder=10");
        }
        if (OFFERS_HUGE_PAGES) {
            // Hash tables and long paths through compiled code otherwise wait mostly on address translation.
            command.add("-XX:+UseTransparentHugePages");
        }
        command.addAll(cacheOptions(launch.node()));
        command.addAll(List.of("-cp", absoluteClassPath(), "io.ampdb.cli.node.NodeMain"));
        command.addAll(launch.toArguments());
        return command;
    }

    /** A cache only saves time: the JVM passes over one that does not suit it. */
    private static List<String> cacheOptions(Node node) {
        String caches = System.getProperty(CACHES_PROPERTY);
        if (caches == null) {
            return List.of();
        }
        Path cache = Path.of(caches, node.role().lowerCase() + ".aot");
        if (Boolean.getBoolean(TRAINING_PROPERTY)) {
            return node.number() == 0 ? trainingOptions(node.role(), cache) : List.of();
        }
        return Files.exists(cache) ? List.of("-XX:AOTCache=" + cache, "-Xlog:aot*=off,cds*=off") : List.of();
    }

    /**
     * What is optimized in training is later optimized by the cached profile alone, but a PE's paths depend on what its
     * sessions do. So it trains without the optimizing compiler, and has its hot code profiled again in use.
     */
    private static List<String> trainingOptions(Node.Role role, Path cache) {
        String output = "-XX:AOTCacheOutput=" + cache;
        return role == Node.Role.PE ? List.of(output, "-XX:TieredStopAtLevel=3") : List.of(output);
    }

    private static String absoluteClassPath() {
        return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(entry -> Path.of(entry).toAbsolutePath().toString())
                .collect(Collectors.joining(File.pathSeparator));
    }

    private static String mebibytes(long bytes) {
        return (bytes >> 20) + "m";
    }
}
