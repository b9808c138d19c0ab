@import dev.loci.web.*
@param SourceScreen page
@param PageWords say
@param Address here
!{var raw = page.raw(); var file = Address.to("/source").with("id", raw.session().id()).with("path", raw.file().path());}
<nav class="crumbs" aria-label="Path"><a href="/library">Library</a><a href="${Address.session(raw.session().id())}">${say.gist(raw.session().title(), 70)}</a></nav>
<header class="top">
  <h1>Complete source</h1>
  <a class="button" href="${Address.to("/source/download").with("id", raw.session().id()).with("path", raw.file().path()).toString()}" download>Download</a>
</header>
@if(raw.altered())
  <p class="note stale"><b>This is no longer the original.</b> <code>loci forget</code> overwrote a text in it. The hash is that of the file as it is now.</p>
@endif
<section class="card">
  <dl class="facts">
    <dt>File</dt><dd><code>${raw.file().path()}</code></dd>
    <dt>Size</dt><dd>${say.size(raw.file().bytes())}${raw.file().revision() > 1 ? ", revision " + raw.file().revision() : ""}</dd>
    <dt>SHA-256</dt>
    @if(page.sha256().isEmpty())
      <dd id="hash" hx-get="${file.with("verify", "yes").toString()}" hx-trigger="load" hx-select="#hash" hx-swap="outerHTML"><span class="working">Verifying…</span></dd>
    @else
      <dd id="hash"><code>${page.sha256()}</code> <span class="tag accepted">verified</span></dd>
    @endif
  </dl>
  @if(raw.session().sources().size() > 1)
    <details class="more">
      <summary>The conversation's ${raw.session().sources().size()} files</summary>
      <ul>
        @for(var other : raw.session().sources())
          <li><a href="${file.with("path", other.path()).toString()}">${other.path()}</a> <span class="soft">${other.kind().toString()}, ${say.size(other.bytes())}</span></li>
        @endfor
      </ul>
    </details>
  @endif
</section>
<p class="meta">Bytes ${say.number(raw.start())} to ${say.number(raw.end())}. Nothing here is redacted, so it may show secrets.</p>
<pre class="card plain" id="raw">${raw.text().substring(0, raw.marked().start())}@if(raw.marked().length() > 0)<mark id="cited">${raw.marked().of(raw.text())}</mark>@endif${raw.text().substring(raw.marked().end())}</pre>
@template.parts.pages(paging = new Paging(raw.page(), raw.pages()), here = file)
