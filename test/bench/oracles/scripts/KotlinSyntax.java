import com.intellij.openapi.util.Disposer;
import com.intellij.psi.util.PsiTreeUtil;
import java.nio.file.*;
import org.jetbrains.kotlin.cli.common.messages.MessageCollector;
import org.jetbrains.kotlin.cli.jvm.compiler.*;
import org.jetbrains.kotlin.config.*;
import org.jetbrains.kotlin.psi.KtPsiFactory;

/** Prints, for each file, whether the Kotlin compiler parses it. */
public class KotlinSyntax {
  public static void main(String[] paths) throws Exception {
    CompilerConfiguration configuration = new CompilerConfiguration();
    configuration.put(CommonConfigurationKeys.MESSAGE_COLLECTOR_KEY, MessageCollector.Companion.getNONE());
    KtPsiFactory parser = new KtPsiFactory(KotlinCoreEnvironment.createForProduction(
        Disposer.newDisposable(), configuration, EnvironmentConfigFiles.JVM_CONFIG_FILES).getProject(), false);
    for (String path : paths) {
      System.out.println(!PsiTreeUtil.hasErrorElements(parser.createFile(Files.readString(Path.of(path)).replace("\r\n", "\n"))));
    }
    System.exit(0); // The compiler leaves threads running.
  }
}
