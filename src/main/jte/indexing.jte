@import dev.loci.web.*
@param Jobs.State page
@param PageWords say
<div class="empty">
  <h1><span class="working">Indexing your conversations</span></h1>
  <p>That takes a while after an upgrade or a first import. This page opens when it is done.</p>
</div>
@if(page instanceof Jobs.Running)@template.parts.job(job = page, say = say)@endif
