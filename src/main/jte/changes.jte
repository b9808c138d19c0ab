@import dev.loci.web.*
@param ChangesScreen page
@param PageWords say
@param Address here
<header class="top"><h1>Palace</h1></header>
@template.parts.palaceTabs(current = "changes")
@if(page.commits().isEmpty())
  @template.parts.empty(heading = "Nothing has changed yet", text = @`Every change to a memory is listed here and can be taken back, a deletion too.`)
@else
  <ul class="card rows shelf">
    @for(var commit : page.commits())
      <li data-item tabindex="-1">
        <span class="when">${say.ago(commit.time())}</span>
        <span>${commit.subject()}</span>
        <form method="post" action="/changes"><button name="commit" value="${commit.id()}" data-key="u">${commit.subject().startsWith("Delete: ") ? "Restore" : "Take back"}</button></form>
      </li>
    @endfor
  </ul>
@endif
@template.parts.pages(paging = page.paging(), here = here)
