@import dev.loci.markup.*
@import dev.loci.memory.Memory
@import dev.loci.web.*
@param MemoryScreen page
@param PageWords say
@param Address here
!{var it = page.detail().memory(); Address wing = Address.to("/palace").with("wing", it.project()); Address self = Address.to("/memory").with("id", it.id());}
<nav class="crumbs" aria-label="Path">
  <a href="/palace">Palace</a><a href="${wing.toString()}">${say.wing(it.project())}</a><a href="${wing.with("room", it.room()).toString()}">${it.room()}</a>
</nav>
<header class="top">
  <h1 class="long">${it.title()}</h1>
  <form class="actions" method="post" action="/memory">
    <input type="hidden" name="id" value="${it.id()}"><input type="hidden" name="version" value="${it.version()}">
    @if(it.unreviewed() || it.backing() != dev.loci.memory.Backing.PERSON)<button class="primary" name="do" value="confirm">Confirm</button>@endif
    <a class="button" href="${Address.to("/edit").with("id", it.id()).toString()}">Edit or move</a>
    @if(it.status() == Memory.Status.CURRENT)<a class="button" href="${Address.to("/remember").with("replaces", it.id()).toString()}" title="For when the facts have changed: this one stays as what held until now">Replace</a>@endif
    @if(it.status() == Memory.Status.ARCHIVED)<button name="do" value="unarchive">Unarchive</button>@else<button name="do" value="archive">Archive</button>@endif
  @if(it.local())<button type="button" data-toggle="for-good" aria-expanded="false">Delete</button>@else<button name="do" value="delete">Delete</button>@endif
  </form>
</header>
@if(it.local())
  <form class="note failed" id="for-good" method="post" action="/memory" hidden>
    <input type="hidden" name="id" value="${it.id()}">
    Git has no copy of a personal or unreviewed memory, so it cannot be restored. <button name="do" value="delete">Delete it for good</button>
  </form>
@endif
@if(it.status() != Memory.Status.CURRENT)<p class="note stale">This memory is ${it.status().toString()}, so agents are not told of it.</p>@endif
@if(it.unreviewed())<p class="note stale">Nobody has confirmed this yet. It stays on this computer until you do.</p>@endif
@if(it.backing() != dev.loci.memory.Backing.PERSON)<p class="note">Written ${it.backing().inWords()}.${it.backing().supports(it.kind()) ? "" : " Agents are not told it at their start until you confirm it."}</p>@endif
<nav class="tabs" aria-label="Memory">
  <a href="${self.toString()}" aria-current="${page.history() == null ? "page" : null}">Memory</a>
  <a href="${self.with("history", "yes").toString()}" aria-current="${page.history() != null ? "page" : null}">History</a>
</nav>
<div class="columns aside">
  <div>
    @if(page.history() != null)
      <ol class="timeline">
        @for(var revision : page.history())
          <li>
            @if(revision.commit() == null)
              <p class="meta"><span class="tag proposed">not committed</span><span>${revision.action().toString()}</span></p>
            @else
              <p class="meta"><b>${say.minute(revision.commit().time())}</b><span>${revision.action().toString()} by ${revision.commit().author()}</span><code>${revision.commit().briefId()}</code></p>
            @endif
            $unsafe{Diff.toHtml(revision.diff())}
          </li>
        @endfor
      </ol>
      @template.parts.pages(paging = page.paging(), here = here)
    @else
      <article class="card prose sheet">$unsafe{Markdown.toHtml(page.detail().text())}</article>
      @if(!page.detail().evidence().isEmpty())<h2>Evidence</h2>@endif
      @for(var cited : page.detail().evidence())<article class="card hit">@template.parts.evidence(cited = cited)</article>@endfor
      @if(!page.detail().relationships().isEmpty())
        <h2>Relationships</h2>
        <dl class="card facts">
          @for(var link : page.detail().relationships())
            <dt>${link.type().replace('-', ' ')}</dt>
            <dd>@if(link.title() == null)${link.target()} <span class="tag">not in the palace</span>@else<a href="${Address.memory(link.target())}">${link.title()}</a>@endif</dd>
          @endfor
        </dl>
      @endif
    @endif
  </div>
  <dl class="facts side">
    <dt>Kind</dt><dd>${it.kind().toString()}</dd>
    <dt>Strength</dt><dd><progress class="gauge" value="${it.strength()}" aria-label="Strength"></progress> ${Math.round(100 * it.strength())}%</dd>
    <dt>Holds</dt><dd>from ${say.day(it.validFrom())}${it.validUntil() == null ? "" : " until " + say.day(it.validUntil())}</dd>
    <dt>Changed</dt><dd>${say.ago(it.modified())}</dd>
    @if(!it.tags().isEmpty())<dt>Tags</dt><dd>@for(String tag : it.tags())<span class="tag">${tag}</span> @endfor</dd>@endif
    @for(var code : page.detail().codeRefs())<dt>Code</dt><dd><code>${code.file()}${code.line() > 0 ? ":" + code.line() : ""}</code></dd>@endfor
    @if(it.local())<dt>Shared</dt><dd>${dev.loci.memory.Layout.isFromTeam(it.path()) ? "in the project's repository" : "no, it is personal"}</dd>@endif
    <dt>File</dt><dd><button data-copy="${it.path()}" title="${it.path()}">Path <span class="label" aria-live="polite">copy</span></button></dd>
  </dl>
</div>
